//! What must hold of logistics after any order.

use crate::game::rules::logistics::{Good, Goods};
use crate::game::{Game, Side, State};

pub fn in_stores(state: &State, side: Side) -> Goods {
    let accounts = state.units().filter(|unit| unit.side == side).map(|unit| state.account(unit));
    accounts.fold(Goods::default(), |sum, account| sum.plus(account.stock).plus(account.reserved))
}

pub fn check(game: &Game) {
    let state = game.state();
    for side in Side::BOTH {
        let ledger = state.ledger(side);
        let own = || state.units().filter(|unit| unit.side == side);
        assert_eq!(in_stores(state, side).plus(ledger.lost).plus(ledger.delivered).plus(ledger.eaten), ledger.received);
        for good in Good::ALL {
            let reserved: u64 = own().map(|unit| state.account(unit).reserved[good]).sum();
            assert_eq!(reserved, own().filter_map(|unit| state.allotment(unit)).map(|due| due.due[good]).sum::<u64>());
            assert!(reserved == 0 || side == state.active, "stock stays reserved after its half-turn");
        }
        assert!(state.pools(side).iter().all(|pool| pool.convoys + pool.loaded <= pool.size), "a pool is overdrawn");

        let view = game.view(side);
        assert!(view.side_logistics(side) == state.side_logistics(side), "a side's books differ from the truth");
        assert!(
            *view.side_logistics(side.enemy()) == Default::default() && view.logistics.control == Default::default()
        );
    }
}
