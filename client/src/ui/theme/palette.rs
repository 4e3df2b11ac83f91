//! The colours. A theme is one set of these values.

use egui::Color32;

#[derive(Debug)]
#[non_exhaustive]
pub struct Palette {
    /// Behind everything, and inside text fields.
    pub backdrop: Color32,
    /// Bars and sidebars.
    pub panel: Color32,
    /// Cards, menus and dialogs.
    pub card: Color32,
    /// A button at rest.
    pub control: Color32,
    pub control_hovered: Color32,
    /// Dividers and outlines.
    pub line: Color32,
    pub text: Color32,
    pub text_strong: Color32,
    pub text_weak: Color32,
    /// The main action, and whatever is selected.
    pub accent: Color32,
    pub on_accent: Color32,
    pub success: Color32,
    pub warning: Color32,
    pub danger: Color32,
    /// Behind white text, on a button that destroys something.
    pub danger_fill: Color32,
    pub info: Color32,
    pub shadow: Color32,
    pub map: MapPalette,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct MapPalette {
    pub sea: Color32,
    pub sea_border: Color32,
    /// The band of water along a shore.
    pub shallows: Color32,
    pub land: Color32,
    /// Land that is no province, or that nothing can walk on.
    pub scenery: Color32,
    pub border: Color32,
    /// How much of its owner's colour a centre takes.
    pub owned: f32,
    /// How far from the land in lightness that colour may be before it is thinned.
    pub glare: f32,
    pub label: Color32,
    pub sea_label: Color32,
    /// Round tokens and arrows, to lift them off any colour.
    pub outline: Color32,
    pub neutral: Color32,
    /// An order that has not resolved.
    pub order: Color32,
    pub failure: Color32,
    pub fire: Color32,
    pub wasteland: Color32,
    pub fallout: Color32,
    /// Laid over what the viewer cannot see.
    pub fog: Color32,
    /// Laid over a province to light it.
    pub lit: Color32,
    /// Round a province that can be clicked next.
    pub target: Color32,
    pub gold_star: Color32,
    pub red_star: Color32,
}

const fn hex(value: u32) -> Color32 {
    let [_, red, green, blue] = value.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub static DARK: Palette = Palette {
    backdrop: hex(0x0b1016),
    panel: hex(0x121922),
    card: hex(0x1a232e),
    control: hex(0x263241),
    control_hovered: hex(0x334256),
    line: hex(0x2a3645),
    text: hex(0xd3dbe4),
    text_strong: hex(0xf4f7fa),
    text_weak: hex(0x8e9cad),
    accent: hex(0xe9b44c),
    on_accent: hex(0x1b1405),
    success: hex(0x62c799),
    warning: hex(0xf0a04b),
    danger: hex(0xff7b72),
    danger_fill: hex(0xc23b35),
    info: hex(0x72b4ee),
    shadow: Color32::from_black_alpha(110),
    map: MapPalette {
        sea: hex(0x10202f),
        sea_border: hex(0x27435c),
        shallows: Color32::from_rgba_premultiplied(9, 17, 25, 26),
        land: hex(0x3e4548),
        scenery: hex(0x262f36),
        border: hex(0x0d1319),
        owned: 0.52,
        glare: 0.36,
        label: hex(0xe8edf2),
        sea_label: hex(0x6f97b8),
        outline: hex(0x090d12),
        neutral: hex(0x8b939c),
        order: hex(0xffe6a6),
        failure: hex(0xff6259),
        fire: hex(0xff8a3c),
        wasteland: hex(0x1d1514),
        fallout: hex(0xc5e04a),
        fog: Color32::from_rgba_premultiplied(5, 8, 12, 150),
        lit: Color32::from_rgba_premultiplied(34, 34, 30, 8),
        target: hex(0xffd970),
        gold_star: hex(0xffd257),
        red_star: hex(0xff6b61),
    },
};

pub static LIGHT: Palette = Palette {
    backdrop: hex(0xe9e6df),
    panel: hex(0xf5f3ee),
    card: hex(0xffffff),
    control: hex(0xe4e0d7),
    control_hovered: hex(0xd6d1c5),
    line: hex(0xd3cec2),
    text: hex(0x29313a),
    text_strong: hex(0x10151b),
    text_weak: hex(0x5f6975),
    accent: hex(0x96600a),
    on_accent: hex(0xffffff),
    success: hex(0x17754c),
    warning: hex(0xa3540a),
    danger: hex(0xb92b25),
    danger_fill: hex(0xc23b35),
    info: hex(0x1c64a5),
    shadow: Color32::from_black_alpha(45),
    map: MapPalette {
        sea: hex(0xb4d0de),
        sea_border: hex(0x84a9bd),
        shallows: Color32::from_rgba_premultiplied(60, 60, 60, 60),
        land: hex(0xeee5cd),
        scenery: hex(0xd5cfbd),
        border: hex(0x5d5a52),
        owned: 0.55,
        glare: 0.4,
        label: hex(0x1f242a),
        sea_label: hex(0x35617c),
        outline: hex(0x161b21),
        neutral: hex(0x8b939c),
        order: hex(0xffe6a6),
        failure: hex(0xf0453b),
        fire: hex(0xf26a1b),
        wasteland: hex(0xab9c94),
        fallout: hex(0x5f7800),
        fog: Color32::from_rgba_premultiplied(40, 44, 52, 105),
        lit: Color32::from_rgba_premultiplied(70, 68, 55, 70),
        target: hex(0xc77400),
        gold_star: hex(0xffc61f),
        red_star: hex(0xe5372c),
    },
};
