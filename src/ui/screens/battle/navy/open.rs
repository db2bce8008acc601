//! The desk's dealings with the navy's screens.

use crate::ui::Input;
use crate::ui::kit::action::Action;
use crate::ui::screens::battle::popup::BattlePopup;
use crate::ui::screens::battle::{BattleRequest, BattleScreen};
use crate::ui::text::navy::{NavyPopup, NavyReply};

impl BattleScreen {
    pub(crate) fn open_office(&mut self, action: Action) {
        match NavyPopup::open(action, &self.view, &self.map_view, self.selected_unit()) {
            Ok(office) => self.popup = Some(BattlePopup::Navy(office)),
            Err(why) => self.warn(why),
        }
    }

    pub(crate) fn answer_office(&mut self, mut office: NavyPopup, input: &Input) -> Option<BattleRequest> {
        let reply = match *input {
            Input::Key(key) => office.answer(key, &self.view, &self.map_view),
            Input::Paste(_) => NavyReply::Stay,
        };
        let (open, order) = match reply {
            NavyReply::Stay => (Some(office), None),
            NavyReply::Become(other) => (Some(other), None),
            NavyReply::Give(order) => (Some(office), Some(order)),
            NavyReply::Confirm(order) => (None, Some(order)),
            NavyReply::Close => (None, None),
            NavyReply::Open(action) => return self.act(action),
            NavyReply::Show(hex) => {
                self.select(None);
                self.map_view.cursor = hex;
                self.map_view.camera.centre_on(hex);
                (None, None)
            }
            NavyReply::Select(unit) => {
                self.map_view.camera.follow();
                self.select(Some(unit));
                (None, None)
            }
        };
        self.popup = open.map(BattlePopup::Navy);
        order.filter(|_| self.is_my_move()).map(BattleRequest::Give)
    }
}
