//! The `Screen` trait, and the stack on which screens open over one another.
//!
//! Each part of the program (the menu, the lobby, a battle, a replay, the editor, the settings) has one stack. Its
//! screens share one state, and answer each key with a `Transition`.

use std::any::Any;

use super::canvas::Canvas;
use super::context::UiContext;
use super::input::{Input, Key};
use crate::content::schema::Window;

/// The state that the screens on one stack share.
pub trait SharedState: 'static {
    /// What these screens can ask of the code that owns the stack.
    type Request;
}

pub trait Screen<S: SharedState>: Any {
    fn handle_key(&mut self, key: Key, state: &mut S, context: &UiContext) -> Transition<S>;

    /// Only a screen with a text box takes pasted text, so that pasted letters never act as commands.
    fn handle_paste(&mut self, _text: &str, _state: &mut S) {}

    /// The state is mutable because a map's camera follows the size of the canvas.
    fn draw(&mut self, canvas: &mut Canvas, state: &mut S);

    /// Draws the screen while a dialog is open in front of it.
    fn draw_as_backdrop(&mut self, canvas: &mut Canvas, state: &mut S) {
        self.draw(canvas, state);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::None
    }

    /// The name by which a lesson refers to this screen.
    fn window(&self) -> Option<Window> {
        None
    }
}

impl<S: SharedState> dyn Screen<S> {
    pub fn downcast_ref<T: Screen<S>>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn is<T: Screen<S>>(&self) -> bool {
        self.downcast_ref::<T>().is_some()
    }
}

/// What is drawn behind a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// Nothing, because the screen fills the canvas.
    None,
    /// The screen at the bottom of the stack.
    Root,
    /// The screen just below it.
    Previous,
}

/// What follows from a key. A screen may close, open another and make a request, in that order.
#[must_use]
pub struct Transition<S: SharedState> {
    closes: bool,
    opens: Option<Box<dyn Screen<S>>>,
    request: Option<S::Request>,
}

impl<S: SharedState> Transition<S> {
    pub fn stay() -> Self {
        Self { closes: false, opens: None, request: None }
    }

    pub fn close() -> Self {
        Self::stay().and_close()
    }

    /// Opens a screen in front of this one.
    pub fn open(screen: impl Screen<S>) -> Self {
        Self::stay().and_open(screen)
    }

    /// Opens a screen in place of this one.
    pub fn replace(screen: impl Screen<S>) -> Self {
        Self::open(screen).and_close()
    }

    /// Makes a request. The screen stays open.
    pub fn request(request: S::Request) -> Self {
        Self { request: Some(request), ..Self::stay() }
    }

    /// Makes the request, if there is one. The screen stays open.
    pub fn maybe_request(request: Option<S::Request>) -> Self {
        Self { request, ..Self::stay() }
    }

    /// Also closes the screen that handled the key.
    pub fn and_close(self) -> Self {
        Self { closes: true, ..self }
    }

    pub fn and_open(self, screen: impl Screen<S>) -> Self {
        Self { opens: Some(Box::new(screen)), ..self }
    }
}

pub struct ScreenStack<S: SharedState> {
    /// The bottom screen, which never closes.
    root: Box<dyn Screen<S>>,
    /// The last one is in front.
    popups: Vec<Box<dyn Screen<S>>>,
}

impl<S: SharedState> ScreenStack<S> {
    pub fn new(root: impl Screen<S>) -> Self {
        Self { root: Box::new(root), popups: Vec::new() }
    }

    /// The screen in front, unless that is the root.
    pub fn popup(&self) -> Option<&dyn Screen<S>> {
        self.popups.last().map(Box::as_ref)
    }

    pub fn has_popup(&self) -> bool {
        !self.popups.is_empty()
    }

    /// The screen in front, if it is a popup of this type.
    pub fn popup_as<T: Screen<S>>(&self) -> Option<&T> {
        self.popup()?.downcast_ref()
    }

    pub fn popup_is<T: Screen<S>>(&self) -> bool {
        self.popup_as::<T>().is_some()
    }

    pub fn push(&mut self, screen: impl Screen<S>) {
        self.popups.push(Box::new(screen));
    }

    /// Closes the popup in front, if there is one.
    pub fn pop(&mut self) {
        self.popups.pop();
    }

    /// Closes every popup.
    pub fn clear(&mut self) {
        self.popups.clear();
    }

    /// Closes the popups for which `keep` returns false.
    pub fn retain(&mut self, keep: impl Fn(&dyn Screen<S>) -> bool) {
        self.popups.retain(|screen| keep(screen.as_ref()));
    }

    /// Removes every popup, so that `restore` can bring them back later.
    pub fn take_popups(&mut self) -> Vec<Box<dyn Screen<S>>> {
        std::mem::take(&mut self.popups)
    }

    /// Puts popups back, behind any that have opened since.
    pub fn restore(&mut self, popups: Vec<Box<dyn Screen<S>>>) {
        self.popups.splice(..0, popups);
    }

    /// Gives the input to the screen in front, and returns that screen's request.
    pub fn handle(&mut self, input: &Input, state: &mut S, context: &UiContext) -> Option<S::Request> {
        let front = self.popups.last_mut().unwrap_or(&mut self.root);
        match input {
            Input::Key(key) => {
                let transition = front.handle_key(*key, state, context);
                self.apply(transition)
            }
            Input::Paste(text) => {
                front.handle_paste(text, state);
                None
            }
        }
    }

    /// Closes and opens screens as the transition says, and returns its request.
    pub fn apply(&mut self, transition: Transition<S>) -> Option<S::Request> {
        if transition.closes {
            self.popups.pop();
        }
        self.popups.extend(transition.opens);
        transition.request
    }

    pub fn draw(&mut self, canvas: &mut Canvas, state: &mut S) {
        let Some((front, behind)) = self.popups.split_last_mut() else {
            self.root.draw(canvas, state);
            return;
        };
        draw_backdrop(front.backdrop(), self.root.as_mut(), behind, canvas, state);
        front.draw(canvas, state);
    }
}

/// Draws what shows behind a popup. `behind` holds the popups between it and the root.
fn draw_backdrop<S: SharedState>(
    backdrop: Backdrop,
    root: &mut dyn Screen<S>,
    behind: &mut [Box<dyn Screen<S>>],
    canvas: &mut Canvas,
    state: &mut S,
) {
    match (backdrop, behind.split_last_mut()) {
        (Backdrop::None, _) => {}
        (Backdrop::Root, _) | (Backdrop::Previous, None) => root.draw_as_backdrop(canvas, state),
        (Backdrop::Previous, Some((previous, rest))) => {
            draw_backdrop(previous.backdrop(), root, rest, canvas, state);
            previous.draw_as_backdrop(canvas, state);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the screens in the order that they were drawn.
    #[derive(Default)]
    struct DrawOrder(String);

    impl SharedState for DrawOrder {
        type Request = char;
    }

    /// A letter opens a screen of that name, Tab replaces this one, and Enter closes it and requests its name.
    struct NamedScreen(char, Backdrop);

    impl Screen<DrawOrder> for NamedScreen {
        fn handle_key(&mut self, key: Key, _: &mut DrawOrder, _: &UiContext) -> Transition<DrawOrder> {
            match key {
                Key::Char(name) => Transition::open(Self(name, Backdrop::None)),
                Key::Tab => Transition::replace(Self('t', Backdrop::None)),
                Key::Enter => Transition::request(self.0).and_close(),
                _ => Transition::stay(),
            }
        }

        fn draw(&mut self, _: &mut Canvas, order: &mut DrawOrder) {
            order.0.push(self.0);
        }

        fn backdrop(&self) -> Backdrop {
            self.1
        }
    }

    fn drawn(stack: &mut ScreenStack<DrawOrder>) -> String {
        let mut order = DrawOrder::default();
        Canvas::render_for_test((80, 24), |canvas| stack.draw(canvas, &mut order));
        order.0
    }

    #[test]
    fn keys_go_to_the_screen_in_front_and_the_root_never_closes() {
        let mut stack = ScreenStack::new(NamedScreen('r', Backdrop::None));
        let mut press = |key| stack.handle(&Input::Key(key), &mut DrawOrder::default(), &UiContext::for_test());
        for key in [Key::Char('a'), Key::Char('b'), Key::Tab] {
            assert_eq!(press(key), None);
        }
        let closed: String = (0..4).filter_map(|_| press(Key::Enter)).collect();
        assert_eq!(closed, "tarr");
    }

    #[test]
    fn each_screen_is_drawn_over_the_backdrop_that_it_names() {
        let mut stack = ScreenStack::new(NamedScreen('r', Backdrop::None));
        stack.push(NamedScreen('a', Backdrop::Previous));
        assert_eq!(drawn(&mut stack), "ra");
        stack.push(NamedScreen('b', Backdrop::None));
        assert_eq!(drawn(&mut stack), "b");
        stack.push(NamedScreen('c', Backdrop::Previous));
        assert_eq!(drawn(&mut stack), "bc");
        stack.push(NamedScreen('d', Backdrop::Root));
        assert_eq!(drawn(&mut stack), "rd");
    }
}
