//! How every set-up page looks: a heading, a form and a start button, beside a frame.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use crate::shell::Theme;
use crate::shell::widgets::{Field, Form, FormState, centered, panel};

pub(crate) struct SetupLayout<'a> {
    pub(crate) name: &'a str,
    pub(crate) tagline: &'a str,
    pub(crate) color: Color,
    pub(crate) form_width: u16,
    /// Shown beside the button while that key would start the game.
    pub(crate) start_key: Line<'a>,
    pub(crate) theme: &'a Theme,
}

pub(crate) struct Places {
    pub(crate) start_button: Rect,
    /// The inside of the frame, which is left to the caller.
    pub(crate) preview: Rect,
}

impl SetupLayout<'_> {
    pub(crate) fn render<Change, Button>(
        self,
        area: Rect,
        buf: &mut Buffer,
        fields: &[Field<Change, Button>],
        form: &mut FormState,
    ) -> Places {
        let theme = self.theme;
        let columns = [Constraint::Length(self.form_width), Constraint::Fill(1)];
        let [left, right] = Layout::horizontal(columns)
            .spacing(1)
            .areas(area.inner(Margin::new(1, 1)));
        let rows = [
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [heading, body, start] = Layout::vertical(rows).areas(centered(left, left.width, 24));

        let name = format!("  {}  ", self.name.to_uppercase());
        let mut title = Line::from(name.fg(self.color).bold());
        if title.width() + self.tagline.len() <= heading.width.into() {
            title.push_span(self.tagline.fg(theme.muted));
        }
        title.render(heading, buf);
        Form::new(fields, theme).render(body, buf, form);

        let start_button = Rect::new(start.x + 2, start.y, 11, 1);
        let button = "   Start   ".fg(theme.background).bg(self.color).bold();
        button.render(start_button, buf);
        if !form.is_on_button(fields) && !form.is_typing() {
            self.start_key
                .render(Rect::new(start.x + 15, start.y, 16, 1), buf);
        }

        let block = panel("", theme);
        let preview = block.inner(right);
        block.render(right, buf);
        Places {
            start_button,
            preview,
        }
    }
}
