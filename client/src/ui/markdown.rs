//! Shows the rules pages. Only the project's own text comes here, never a user's.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, FontId, Frame, Layout, Margin, Ui, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::theme::{self, size, text};

#[derive(Clone, Copy, Default)]
struct Style {
    strong: bool,
    italic: bool,
    code: bool,
}

type Spans = Vec<(String, Style)>;

enum Block {
    Heading(HeadingLevel, Spans),
    /// `depth` counts the lists round it; a list item's first paragraph has a `marker`.
    Paragraph {
        depth: usize,
        marker: String,
        spans: Spans,
    },
    Code(Spans),
    Table(Vec<Vec<Spans>>),
}

pub(crate) struct Page(Vec<Block>);

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    spans: Spans,
    style: Style,
    /// The next number of each open list, if it is numbered.
    lists: Vec<Option<u64>>,
    marker: String,
    rows: Vec<Vec<Spans>>,
}

impl Reader {
    fn end_paragraph(&mut self) {
        if !self.spans.is_empty() {
            let (marker, spans) = (std::mem::take(&mut self.marker), self.take());
            self.blocks.push(Block::Paragraph { depth: self.lists.len(), marker, spans });
        }
    }

    fn take(&mut self) -> Spans {
        std::mem::take(&mut self.spans)
    }

    fn read(&mut self, event: Event) {
        match event {
            Event::Text(words) => self.spans.push((words.into_string(), self.style)),
            Event::Code(words) => {
                self.spans.push((words.into_string(), Style { code: true, ..self.style }));
            }
            Event::SoftBreak | Event::HardBreak => self.spans.push((" ".to_owned(), self.style)),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.style.strong ^= true,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.style.italic ^= true,
            Event::Start(Tag::List(first)) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => {
                self.marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}.", std::mem::replace(next, *next + 1)),
                    _ => "•".to_owned(),
                };
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item) | Event::Start(Tag::CodeBlock(_)) => {
                self.end_paragraph();
            }
            Event::End(TagEnd::Heading(level)) => {
                let spans = self.take();
                self.blocks.push(Block::Heading(level, spans));
            }
            Event::End(TagEnd::CodeBlock) => {
                let code: String = self.take().into_iter().map(|(words, _)| words).collect();
                let style = Style { code: true, ..Style::default() };
                self.blocks.push(Block::Code(vec![(code.trim_end().to_owned(), style)]));
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                let cell = self.take();
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Table) => {
                self.blocks.push(Block::Table(std::mem::take(&mut self.rows)));
            }
            _ => {}
        }
    }
}

impl Page {
    pub fn parse(markdown: &str) -> Self {
        let mut reader = Reader::default();
        Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| reader.read(event));
        Self(reader.blocks)
    }

    pub fn show(&self, ui: &mut Ui) {
        for block in &self.0 {
            match block {
                Block::Heading(level, spans) => {
                    let words: String = spans.iter().map(|(words, _)| words.as_str()).collect();
                    if *level == HeadingLevel::H1 {
                        ui.label(theme::title(ui, words));
                    } else {
                        ui.add_space(size::GAP);
                        ui.label(theme::heading(ui, words));
                    }
                }
                Block::Paragraph { depth, marker, spans } => {
                    ui.horizontal_top(|ui| {
                        if *depth > 0 {
                            ui.add_space(24.0 * (*depth - 1) as f32);
                            cell(ui, 22.0, &vec![(marker.clone(), Style::default())], false);
                        }
                        cell(ui, ui.available_width(), spans, false);
                    });
                }
                Block::Code(spans) => {
                    let frame = Frame::new().fill(theme::palette(ui).backdrop);
                    frame.corner_radius(size::CORNER).inner_margin(size::GAP).show(ui, |ui| {
                        cell(ui, ui.available_width(), spans, false);
                    });
                }
                Block::Table(rows) => table(ui, rows),
            }
        }
    }
}

fn cell(ui: &mut Ui, width: f32, spans: &Spans, header: bool) {
    let palette = theme::palette(ui);
    let mut job = LayoutJob::default();
    for (words, style) in spans {
        let (font_id, color) = match style {
            Style { code: true, .. } => (FontId::monospace(text::LIST), palette.accent),
            _ if style.strong || header => (theme::strong_font(text::BODY), palette.text_strong),
            Style { italic: true, .. } => (theme::italic_font(text::BODY), palette.text),
            _ => (FontId::proportional(text::BODY), palette.text),
        };
        let format = TextFormat { line_height: Some(20.0), ..TextFormat::simple(font_id, color) };
        job.append(words, 0.0, format);
    }
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        ui.add(egui::Label::new(job).wrap().selectable(true));
    });
}

/// Each column's share of the width follows its longest cell, within bounds.
fn table(ui: &mut Ui, rows: &[Vec<Spans>]) {
    let length = |cell: &Spans| cell.iter().map(|(words, _)| words.len()).sum::<usize>();
    let columns = rows.first().map_or(0, Vec::len);
    let longest = |column| rows.iter().filter_map(|row| row.get(column)).map(length).max();
    let shares: Vec<f32> =
        (0..columns).map(|column| longest(column).unwrap_or(0).clamp(5, 48) as f32 + 3.0).collect();
    let room = ui.available_width() - size::GAP * (columns + 1) as f32;
    let unit = room / shares.iter().sum::<f32>();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, row) in rows.iter().enumerate() {
            let stripe = theme::palette(ui).control.gamma_multiply([0.55, 0.0][index % 2]);
            Frame::new().fill(stripe).inner_margin(Margin::symmetric(8, 3)).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    for (spans, share) in row.iter().zip(&shares) {
                        cell(ui, (share * unit).floor(), spans, index == 0);
                    }
                });
            });
        }
    });
}
