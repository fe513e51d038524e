//! A LaTeX document with a table of redescriptions.

use std::collections::BTreeSet;
use std::path::Path;

use cooccur_patterns::Value;
use cooccur_redescribe::Symbols;

use super::export::{name_words, number_text};
use super::{Entry, Selected, Set, SirenField};
use cooccur_output::Cell;

/// How many rows of the table each redescription takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TexLayout {
    /// The queries and the statistics side by side.
    #[default]
    OneRow,
    /// The left query with the statistics, and the right query below it.
    TwoRows,
    /// The statistics, the left query and the right query.
    ThreeRows,
}

impl TexLayout {
    /// The layouts of one, two and three rows.
    pub const ALL: [Self; 3] = [Self::OneRow, Self::TwoRows, Self::ThreeRows];

    /// The layout that a name such as `results_2.tex` asks for.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let words = name_words(path.as_ref());
        match words
            .iter()
            .rev()
            .skip_while(|it| !it.eq_ignore_ascii_case("tex"))
            .nth(1)
            .map(String::as_str)
        {
            Some("2") => Self::TwoRows,
            Some("3") => Self::ThreeRows,
            _ => Self::OneRow,
        }
    }
}

const SYMBOLS: Symbols = Symbols {
    and: r" \land ",
    or: r" \lor ",
    not: r"\lnot ",
    at_most: r" \leq ",
    is: " = ",
    among: r" \in ",
    set: [r"\{", r"\}"],
    literal: ["[", "]"],
    group: [r"\big(", r"\big)"],
    not_group: r"\lnot ",
};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{array,longtable}
\newcolumntype{Q}[1]{>{\raggedright\arraybackslash}p{#1}}
\renewcommand{\arraystretch}{1.25}
\setlength{\tabcolsep}{4pt}
";

/// The width of the page's text, and of a column of numbers with its margins, in millimetres.
const PAGE: usize = 255;
const NUMBER: usize = 12;
/// A cell that spans columns must not be wider than they are.
const NARROWEST: usize = 6;

impl Selected<'_> {
    /// A whole document, for pdfLaTeX, XeLaTeX or LuaLaTeX. Variables go by their names.
    pub fn tex(&self, layout: TexLayout) -> String {
        let fields = self.fields.iter().map(|&(field, _)| field);
        let (mut long, short): (Vec<SirenField>, Vec<SirenField>) = fields
            .partition(|field| matches!(field, SirenField::Query(_) | SirenField::Members(_)));
        let (id, numbers): (Vec<SirenField>, Vec<SirenField>) =
            short.into_iter().partition(|&it| it == SirenField::Id);
        let below = long.split_off(match layout {
            TexLayout::OneRow => {
                long.iter().take_while(|it| matches!(it, SirenField::Query(_))).count()
            }
            TexLayout::TwoRows => long.len().min(1),
            TexLayout::ThreeRows => 0,
        });
        let room = PAGE.saturating_sub(NUMBER * (id.len() + numbers.len())).max(2 * NUMBER);
        let columns = "l".repeat(id.len())
            + &format!("Q{{{}mm}}", room / long.len().max(1)).repeat(long.len())
            + &"r".repeat(numbers.len());
        let spanned = long.len() + numbers.len();
        let columns = columns + if spanned == 0 { "l" } else { "" };
        let first_row = [id.as_slice(), &long, &numbers].concat();

        let rows = |cell: &dyn Fn(SirenField) -> String| {
            // Braces keep a cell that starts with `[` or `*` apart from the `\\` before it.
            let cells: Vec<String> =
                first_row.iter().map(|&it| format!("{{{}}}", cell(it))).collect();
            let (indent, span, width) =
                ("& ".repeat(id.len()), spanned.max(1), room + NARROWEST * numbers.len());
            let row = |&field: &SirenField| {
                format!(
                    " \\\\*\n{indent}\\multicolumn{{{span}}}{{Q{{{width}mm}}}}{{{}}}",
                    cell(field)
                )
            };
            cells.join(" & ") + &below.iter().map(row).collect::<String>() + " \\\\\n\\hline\n"
        };
        let head = rows(&heading);
        let body: String =
            self.entries.iter().map(|entry| rows(&|it| self.tex_cell(entry, it))).collect();
        format!(
            "{PREAMBLE}{}\\begin{{document}}\n\\small\n\\begin{{longtable}}{{{columns}}}\n\\hline\n\
             {head}\\endhead\n{body}\\end{{longtable}}\n\\mbox{{}}\n\\end{{document}}\n",
            fallbacks(&body)
        )
    }

    fn tex_cell(&self, entry: &Entry, field: SirenField) -> String {
        match (field, self.cell(entry, field)) {
            (SirenField::Query(side), _) => {
                let columns = self.views.table(side).columns();
                let name =
                    |variable: usize| format!(r"\textrm{{{}}}", escaped(&columns[variable].name));
                let category = |label: &str| format!(r"\allowbreak\textit{{{}}}", escaped(label));
                format!(
                    "${}$",
                    entry.redescription.queries()[side].render(&SYMBOLS, &name, &category)
                )
            }
            (SirenField::PValue, Cell::Value(Value::Real(p_value))) if p_value < 0.001 => {
                "$<$0.001".into()
            }
            (_, Cell::Value(value)) => number_text(value),
            (_, Cell::Text(text)) => escaped(&text),
        }
    }
}

fn heading(field: SirenField) -> String {
    let digit = |value: Option<bool>| value.map_or("?", |holds| if holds { "1" } else { "0" });
    let symbol = |set| match set {
        Set::Part(left, right) => format!("E_{{{}{}}}", digit(left), digit(right)),
        other => other.to_string(),
    };
    match field {
        SirenField::Id => "id".into(),
        SirenField::Query(side) => ["$q_L$", "$q_R$"][side].into(),
        SirenField::Accuracy => "$J$".into(),
        SirenField::PValue => "$p$".into(),
        SirenField::Size(set) => format!("$|{}|$", symbol(set)),
        SirenField::Members(set) => format!("${}$", symbol(set)),
        SirenField::Enabled => "enabled".into(),
    }
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        // Two of these in a row would make a dash or a quotation mark.
        '-' | '<' | '>' | '`' | '\'' => format!("{c}{{}}"),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

/// Has pdfLaTeX print the number of a character that it does not know, where it would stop.
fn fallbacks(body: &str) -> String {
    let declare = |c: char| {
        let code = format!("{:04X}", u32::from(c));
        format!(
            "\\ifcsname u8:\\detokenize{{{c}}}\\endcsname\\else\\DeclareUnicodeCharacter{{{code}}}{{[U+{code}]}}\\fi\n"
        )
    };
    let unusual: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    if unusual.is_empty() {
        return String::new();
    }
    format!(
        "\\ifdefined\\DeclareUnicodeCharacter\n{}\\fi\n",
        unusual.into_iter().map(declare).collect::<String>()
    )
}
