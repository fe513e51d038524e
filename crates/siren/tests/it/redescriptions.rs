//! `.queries` files and TeX tables.

use std::process::Command;

use cooccur_input::{ReadError, Source};
use cooccur_output::{self as write, Format};
use cooccur_patterns::Control;
use cooccur_redescribe::{Scoring, Views};
use cooccur_siren::{self as redescriptions, Entry, Export, TexLayout};

const STORED: &str = include_str!("../fixtures/queries-v1/list.queries");

fn views_of(left: &str, right: &str) -> Views {
    let sources = [Source::memory("left.csv", left), Source::memory("right.csv", right)];
    cooccur_siren::views(sources.each_ref(), &Default::default(), &Control::new()).unwrap().0
}

fn views() -> Views {
    views_of(
        "id,red deer,hare\n=a,1,0\nb,1,1\nc,0,0\nd,,0\n",
        "id,heat,soil\n=a,3,clay\nb,4,\"a,b\"\nc,-9,peat\nd,-8,peat\n",
    )
}

fn import(text: impl AsRef<[u8]>, views: &Views) -> Result<Vec<Entry>, ReadError> {
    let scoring = Scoring { siren: true, ..Scoring::default() };
    redescriptions::read(&Source::memory("in.queries", text), None, views, scoring)
}

fn export(name: &str) -> String {
    let views = views();
    Export::of_path(name).select(&import(STORED, &views).unwrap(), &views).queries_file()
}

#[test]
fn a_stored_list_opens_whole() {
    assert_eq!(export("out_all.queries"), STORED);
}

#[test]
fn the_name_of_a_file_chooses_what_it_holds() {
    assert_eq!(export("overall/small.queries").lines().count(), 2);
    assert!(
        export("out-named.queries").contains("r7\tred deer\t-2.5<heat<1e+17 & ! soil=\"a,b\"\t")
    );
    assert!(
        export("out.support.queries")
            .ends_with("\t1\t\t0\t2\t\t\t\t3\t\t0, 1\t0\t0, 1\t0\t0, 1\t0\n")
    );
    assert!(export("out_suppids.queries").ends_with("\t'=a, b\t'=a\n"));
    let layouts = ["a.tex", "a12.tex", "a_2.tex", "2/a-3.TEX"].map(TexLayout::of_path);
    assert_eq!(layouts, [0, 0, 1, 2].map(|at| TexLayout::ALL[at]));
}

#[test]
fn every_text_export_reads_back() {
    let views = views();
    let entries = import(STORED, &views).unwrap();
    for unicode in [false, true] {
        let export = Export { unicode, ..Export::of_path("out_named_all_suppids.queries") };
        let selected = export.select(&entries, &views);
        assert_eq!(import(selected.queries_file(), &views).unwrap(), entries);
        for format in [Format::Csv, Format::Tsv] {
            let text = write::sheet(&selected, format, Vec::new(), &Control::new()).unwrap();
            assert_eq!(import(text, &views).unwrap(), entries);
        }
    }
}

#[test]
fn statistics_are_computed_afresh_whatever_the_file_looks_like() {
    for text in [
        "# old\n\nquery_LHS\tquery_RHS\tacc\tcard_alpha\r\n\r\nv0\t0<v0\t0.1\t99\r\n# v1\tv1\r\n",
        "My guesses\nQuery RHS;Query LHS\n\"heat > 0\";red deer\n;\nQuery RHS;Query LHS\n",
    ] {
        let [entry] = import(text, &views()).unwrap().try_into().unwrap();
        assert_eq!((entry.id.as_str(), entry.redescription.accuracy()), ("r1", 1.0));
    }
}

#[test]
fn a_bad_line_is_named() {
    for (text, message) in [
        ("v0\t0<v0\n", "in.queries: no line names the columns"),
        (
            "query_LHS\tquery_RHS\n\nv0\tsoil<3\n",
            "line 3: in query_RHS at character 1, \"soil\" is categorical",
        ),
        ("query_LHS\tquery_RHS\nv0 0<v0\n", "line 2: a query is missing"),
        ("query_LHS,query_RHS\nv0,v1={a,b}\n", "line 2: this line has more cells"),
    ] {
        let error = import(text, &views()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn awkward_tex(layout: TexLayout, name: &str) -> String {
    let views = views_of(
        "id,a_b 5% & c,\\input{x} #$^~\n[p]_1,1,0\nq,0,1\n",
        "id,Größe α 雨,kind\n[p]_1,-3,R&D_1\nq,4,--<<\n",
    );
    let queries = "query_LHS\tquery_RHS\n!(v0 | v1) & v0\tv0<1e-7 | v1={\"R&D_1\",\"--<<\"}\n[]\t[]\nv0\tv0<0\n";
    Export::of_path(name).select(&import(queries, &views).unwrap(), &views).tex(layout)
}

#[test]
fn tex_keeps_names_as_text_in_one_two_or_three_rows() {
    for (rows, layout) in (1..).zip(TexLayout::ALL) {
        let tex = awkward_tex(layout, "out.tex");
        assert!(
            tex.contains(r"a\_b 5\% \& c") && tex.contains(r"\textbackslash{}input\{x\}"),
            "{tex}"
        );
        assert_eq!(tex.matches(" \\\\").count(), 4 * rows);
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn tex_compiles() {
    let folder = tempfile::tempdir().unwrap();
    for (layout, name) in TexLayout::ALL.into_iter().zip(["a.tex", "b.tex", "c_suppids.tex"]) {
        std::fs::write(folder.path().join(name), awkward_tex(layout, name)).unwrap();
        let mut latex = Command::new("pdflatex");
        let run = latex
            .args(["-halt-on-error", "-interaction=nonstopmode", name])
            .current_dir(&folder)
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&run.stdout);
        assert!(
            run.status.success() && log.contains("Output written") && !log.contains("Overfull"),
            "{log}"
        );
    }
}
