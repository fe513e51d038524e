//! The columns of a `.queries` file.

use std::fmt;
use std::str::FromStr;

use cooccur_redescribe::Redescription;
use cooccur_table::RowSet;

/// A set of entities that a redescription defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    /// `Exo` and the like: those with these two values, where `x` is true, `o` false and `m` unknown.
    Part(Option<bool>, Option<bool>),
    /// `L`, `R`, and again `A` and `B`: those for which the query of side 0 or 1 holds.
    Support {
        /// The side.
        side: usize,
        /// Whether it goes by `A` or `B`.
        alias: bool,
    },
    /// `U`: those for which both queries are known and either holds.
    Union,
    /// `I`: those for which both hold.
    Intersection,
}

impl Set {
    /// In Siren's order; the first four have no unknown value.
    const PARTS: [Self; 9] = {
        let (x, o, m) = (Some(true), Some(false), None);
        use Set::Part;
        [
            Part(x, o),
            Part(o, x),
            Part(x, x),
            Part(o, o),
            Part(x, m),
            Part(m, x),
            Part(o, m),
            Part(m, o),
            Part(m, m),
        ]
    };

    pub(crate) fn parts(with_unknown: bool) -> impl Iterator<Item = Self> + Clone {
        Self::PARTS.into_iter().take(if with_unknown { 9 } else { 4 })
    }

    pub(crate) fn all(with_unknown: bool) -> impl Iterator<Item = Self> + Clone {
        let supports = [false, true].map(|alias| [0, 1].map(|side| Self::Support { side, alias }));
        Self::parts(with_unknown)
            .chain(supports.into_iter().flatten())
            .chain([Self::Union, Self::Intersection])
    }

    /// Its members.
    pub fn of(self, found: &Redescription) -> RowSet {
        let [left, right] = found.truths();
        match self {
            Self::Part(left, right) => found.rows(left, right),
            Self::Support { side, .. } => found.truths()[side].yes().clone(),
            Self::Union => &(left.yes() | right.yes()) & &(&left.known() & &right.known()),
            Self::Intersection => left.yes() & right.yes(),
        }
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |value: Option<bool>| value.map_or('m', |holds| if holds { 'x' } else { 'o' });
        match *self {
            Self::Part(left, right) => write!(f, "E{}{}", letter(left), letter(right)),
            Self::Support { side, alias } => {
                f.write_str([["L", "R"], ["A", "B"]][usize::from(alias)][side])
            }
            Self::Union => f.write_str("U"),
            Self::Intersection => f.write_str("I"),
        }
    }
}

/// A column of a list of redescriptions. It is shown and parsed as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SirenField {
    /// `rid`
    Id,
    /// `query_LHS` for side 0, and `query_RHS` for side 1.
    Query(usize),
    /// `acc`
    Accuracy,
    /// `pval`
    PValue,
    /// `card_Exx` and the like: the size of a set.
    Size(Set),
    /// `supp_Exx` and the like: the members of a set.
    Members(Set),
    /// `status_enabled`: 1, or 0 for a disabled redescription.
    Enabled,
}

impl SirenField {
    pub(crate) const BASIC: [Self; 5] =
        [Self::Id, Self::Query(0), Self::Query(1), Self::Accuracy, Self::PValue];
}

impl fmt::Display for SirenField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id => f.write_str("rid"),
            Self::Query(side) => f.write_str(["query_LHS", "query_RHS"][*side]),
            Self::Accuracy => f.write_str("acc"),
            Self::PValue => f.write_str("pval"),
            Self::Size(set) => write!(f, "card_{set}"),
            Self::Members(set) => write!(f, "supp_{set}"),
            Self::Enabled => f.write_str("status_enabled"),
        }
    }
}

impl FromStr for SirenField {
    type Err = &'static str;

    /// Reads a name in any letter case, with or without its underscore.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let plain = |name: &str| name.trim().replace(['_', '-', ' '], "").to_lowercase();
        let sets = Set::all(true).flat_map(|set| [Self::Size(set), Self::Members(set)]);
        let mut all = Self::BASIC.into_iter().chain(sets).chain([Self::Enabled]);
        all.find(|field| plain(&field.to_string()) == plain(name)).ok_or(
            "the fields are rid, query_LHS, query_RHS, acc, pval, status_enabled, and card_ or supp_ \
             before one of Exo, Eox, Exx, Eoo, Exm, Emx, Eom, Emo, Emm, L, R, A, B, U and I",
        )
    }
}
