//! Files that are read rightly with no options.

use cooccur_input::{Dropped, Layout};

use super::{csv, ids, shown};

#[track_caller]
fn check(layout: Layout, expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(shown(csv(text)), expected, "{text}");
        assert_eq!(csv(text).unwrap().summary.layout, layout, "{text}");
    }
}

#[test]
fn baskets_are_the_same_however_they_were_saved() {
    check(
        Layout::Baskets,
        "jam+tea / tea / jam+oil+tea",
        &[
            "tea,jam\ntea\noil,tea,jam\n",
            "tea,jam,,\n\n, tea ,,\n,,,\noil,tea,jam,tea",
            "\u{feff}tea;jam\r\ntea\r\noil;tea;jam\r\n",
            "tea\tjam\rtea\roil\ttea\tjam\r",
            "\"tea\", \"jam\" \n\"tea\"\n\noil, \"tea\",jam\n",
            "tea|jam\n\0tea\0\0\noil|tea|jam\n",
            "Item 1,Item 2,Item 3\ntea,jam,\ntea,,\noil,tea,jam\n",
            "Transaction\ntea,jam\ntea\noil,tea,jam\n",
            "0,1,2\ntea,jam,\ntea,,\noil,tea,jam\n",
            "id,item1,item2,item3\n1,tea,jam,\n2,tea,,\n3,oil,tea,jam\n",
            "Products\n\"tea,jam\"\ntea\n\"oil,tea,jam\"\n",
            "['tea', 'jam']\n['tea']\n['oil', 'tea', 'jam']\n",
        ],
    );
}

#[test]
fn small_and_even_files_are_baskets() {
    for (text, expected) in [
        ("tea", "tea"),
        ("a,b\nc,d\n", "a+b / c+d"),
        ("a,b\na,b\nc,d\ne,f\n", "a+b / a+b / c+d / e+f"),
        ("1,2\n1,3\n2,3\n1,2\n", "1+2 / 1+3 / 2+3 / 1+2"),
        ("n=1,c=a\nn=2,c=b\nn=1,c=b\n", "c=a+n=1 / c=b+n=2 / c=b+n=1"),
        ("1 2 3\n2 3\n", "1+2+3 / 2+3"),
        ("green tea\njam\n", "green tea / jam"),
        ("item1,item2\nitem2\n", "item1+item2 / item2"),
        ("ticket,cola\ncola,nuts\nticket,nuts\n", "cola+ticket / cola+nuts / nuts+ticket"),
    ] {
        check(Layout::Baskets, expected, &[text]);
    }
}

#[test]
fn labels_are_only_trimmed() {
    let text = "007,7,NA,#1\n\"a, b\",\"5\"\" nail\",6\" nail,it's\n\"two\nlines\",7\n";
    let expected = "#1+007+7+NA / 5\" nail+6\" nail+a, b+it's / 7+two\nlines";
    check(Layout::Baskets, expected, &[text]);
}

#[test]
fn two_encodings_of_an_accent_are_one_item() {
    check(
        Layout::Baskets,
        "café+tea / café / café",
        &["café,tea\ncafe\u{301}\ncafé,cafe\u{301}\n"],
    );
}

#[test]
fn long_tables_are_the_same_however_they_were_saved() {
    check(
        Layout::Long,
        "jam+tea / tea / oil",
        &[
            "order,item\n7,tea\n8,tea\n9,oil\n7,jam\n",
            "PRODUCT NAME ;SKU;Invoice No.\ntea;1;7\ntea;1;8\noil;2;9\njam;3;7\n",
            "sep=|\nBon|Artikel\n7|tea\n8|tea\n9|oil\n7|jam\n|\n",
            "Sales,\n\n# from the till\norder,item\n7,tea\n8,tea\norder,item\n9,oil\n7,jam\nTotal,4\n",
            ",customer_id,order_id,product\n0,1,7,tea\n1,1,8,tea\n2,2,9,oil\n3,1,7,jam\n",
            "user,film\nann,tea\nbo,tea\ncy,oil\nann,jam\n",
            "Kvitto,Vara\n7,tea\n7,jam\n8,tea\n9,oil\n",
            "order,items\n7,\"tea, jam\"\n8,tea\n9,oil\n",
            "order,items\n7,tea;jam\n8,tea\n9,oil\n",
            "order,items\n7,\"[\"\"te\\u0061\"\",\"\"jam\"\"]\"\n8,\"['tea', None]\"\n9,{oil}\n",
        ],
    );
}

#[test]
fn a_comma_in_a_name_makes_no_list() {
    let text = "order,item\n1,\"rice, brown\"\n2,\"rice, white\"\n3,\"oil, olive\"\n";
    check(Layout::Long, "rice, brown / rice, white / oil, olive", &[text]);
}

#[test]
fn quantities_are_summed_exactly() {
    check(
        Layout::Long,
        "tea / oil",
        &[
            "order,item,qty\n1,tea,2\n1,tea,-1\n1,jam,0.1\n1,jam,0.2\n1,jam,-0.3\n2,tea,(1)\n3,oil,1\n",
            "order,item,qty\n1,tea,\"1,200\"\n1,tea,-5\n3,oil,40000\n3,oil,-32768\n3,jam,0\n",
            "order;item;qty\n1;tea;0,5\n1;jam;1,200\n1;jam;-5\n3;oil;1.200\n3;oil;-5\n",
        ],
    );
}

#[test]
fn a_long_table_keeps_its_ids_and_reports_what_it_drops() {
    let text = "order,item,qty\n900000000000000002,tea,1\n900000000000000001,tea,1\n\n,tea,1\n\
                5,,1\n5,jam,\n6,tea,-1\n900000000000000002,tea,3\n";
    let loaded = csv(text).unwrap();
    assert_eq!(ids(&loaded), ["900000000000000002", "900000000000000001"]);
    assert_eq!(
        loaded.summary.to_string(),
        "Read data.csv as one row per item (separator comma, basket \"order\", item \"item\", \
         quantity \"qty\"): 2 baskets, 1 item; dropped 1 empty row, 1 row with no basket id, 1 row \
         with no item, 1 row with no quantity, 1 row with no positive net quantity, 1 basket of \
         such rows only, 1 repeat of an item in its basket"
    );
}

#[test]
fn matrices_keep_their_empty_rows() {
    check(
        Layout::Matrix,
        "jam+tea /  / tea",
        &[
            "tea,jam,oil\n1,1,0\n0,0,0\n1,0,0\n",
            "tea,jam,oil\nTRUE,1.0,NaN\nfalse,,0\nyes,NA,no\n",
            "receipt,tea,jam,oil\n11,2,0.25,0\n12,0,0,0\n13,12,-1,0\nTotal,14,-0.75,0\n",
            "Products\ntea,jam\n1,1\n0,0\n1,0\n",
            ",tea,jam\n0,True,True\n1,False,False\n2,True,False\n",
            "who,tea,jam,remark\nann,x,x,seen\nbo,,,seen\ncy,x,,seen\n",
        ],
    );
    check(Layout::Matrix, "0+2 / 2 / 0+1", &["0,1,2\n1,0,1\n0,0,1\n1,1,0\n"]);
}

#[test]
fn categories_are_named_by_their_column() {
    let text = "lid,pot,size\nred,blue,1\nblue,red,1\nred,red,\nblue,blue,2\nred,blue,2\n";
    let expected = "lid=red+pot=blue+size=1 / lid=blue+pot=red+size=1 / lid=red+pot=red / \
                    lid=blue+pot=blue+size=2 / lid=red+pot=blue+size=2";
    check(Layout::Categorical, expected, &[text]);
    assert_eq!(
        csv(text).unwrap().summary.dropped,
        Dropped { missing_cells: 1, ..Dropped::default() }
    );
}

#[test]
fn doubts_become_notices() {
    for (text, notice) in [
        ("order,item\n1,NONE\n1,tea\n", "Kept as items: \"NONE\""),
        ("order,item\n1,tea jam\n2,oil\n", "Every basket has just one item"),
        ("order,item\n1,tea\n,jam\n1,oil\n", "1 row had no basket id"),
        ("order,item,amount\n1,tea,2\n1,jam,-1\n", "quantity_col=\"amount\""),
        ("tea,jam\nTea\n", "such as \"tea\" and \"Tea\""),
        ("cafe\u{301},jam\n", "accents stored apart"),
    ] {
        let notices = csv(text).unwrap().summary.notices;
        assert!(matches!(&notices[..], [only] if only.to_string().contains(notice)), "{notices:?}");
    }
}
