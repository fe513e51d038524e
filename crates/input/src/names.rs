//! What the name of a column says about it.

use std::sync::LazyLock;

use hashbrown::HashMap;

/// What a column is for. Of two that could serve the same purpose, the earlier is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// `order_id`
    Basket,
    /// `customer_id`: a basket only where no column names the purchase.
    Customer,
    /// `patient`, `document`: the same, but never the customer of a purchase.
    Subject,
    /// `id`
    RowId,
    /// `product_name`
    ItemName,
    /// `item`
    Item,
    /// `items`
    Items,
    /// `description`
    Description,
    /// `sku`
    ItemCode,
    /// `qty`
    Quantity,
    /// `freq`
    Frequency,
    /// `order_date`
    Date,
    /// `store`
    Place,
    /// `price`: never a basket or an item.
    Aside,
}

const BASKETS: &str = "order orders invoice transaction transactions trans tran txn trx tx tid \
    receipt basket baskets cart bill ticket check sale salesorder purchase session visit bon beleg \
    kassenbon bestellung bestell auftrag auftrags rechnung rechnungs warenkorb transaktion \
    transaktions commande facture panier pedido factura orden venta ordine scontrino bestelling \
    transaksi nota fatura";
const CUSTOMERS: &str = "customer cust client user member household hh shopper buyer visitor kunde \
    kunden cliente klant pelanggan musteri";
const SUBJECTS: &str = "person sample patient subject respondent case document doc";
const ITEMS: &str = "item product prod article goods lineitem menuitem artikel produkt ware \
    produit producto articulo artículo produto prodotto articolo barang produk urun";
const ITEM_LISTS: &str =
    "items products articles itemset itemlist productlist produkte produits productos";
const DESCRIPTIONS: &str = "description desc bezeichnung beschreibung désignation designation \
    libellé descripción descripcion descrizione";
const ITEM_CODES: &str = "sku stockcode upc ean gtin asin isbn barcode plu";
const QUANTITIES: &str = "qty quantity quantities units count menge anzahl stück stückzahl \
    quantité quantite qté qte cantidad quantidade quantità aantal jumlah";
const FREQUENCIES: &str = "freq frequency";
const DATES: &str = "date day datetime timestamp datum fecha tanggal tarih";
const PLACES: &str =
    "store shop branch outlet till register terminal pos filiale kasse magasin tienda";
const ASIDES: &str = "time hour minute price unitprice amount total revenue cost discount line row index \
    note notes remark remarks comment comments preis betrag zeit uhrzeit prix precio";
const NUMBER_ENDINGS: &str = "id no nr num number nbr code key ref nummer numero";
const NAME_ENDINGS: &str = "name nama nombre nom title label description desc bezeichnung";

static WORDS: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let lists = [
        (BASKETS, Role::Basket),
        (CUSTOMERS, Role::Customer),
        (SUBJECTS, Role::Subject),
        ("id", Role::RowId),
        (ITEMS, Role::Item),
        (ITEM_LISTS, Role::Items),
        (DESCRIPTIONS, Role::Description),
        (ITEM_CODES, Role::ItemCode),
        (QUANTITIES, Role::Quantity),
        (FREQUENCIES, Role::Frequency),
        (DATES, Role::Date),
        (PLACES, Role::Place),
        (ASIDES, Role::Aside),
    ];
    let entries =
        |(words, role): (&'static str, Role)| words.split(' ').map(move |word| (word, role));
    lists.into_iter().flat_map(entries).collect()
});

impl Role {
    /// The role of a column called `name`, in any case and with any punctuation.
    pub(crate) fn of(name: &str) -> Option<Self> {
        const LONGEST_NAME: usize = 40;
        if name.len() > LONGEST_NAME || !name.contains(char::is_alphabetic) {
            return None;
        }
        let word = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        // A known word joined to another, in either order: `order_id`, `id_order`.
        let joined = |(at, _): (usize, char)| {
            let (start, end) = word.split_at(at);
            let qualified = |stem, other| WORDS.get(stem)?.with(other);
            qualified(start, end).or_else(|| qualified(end, start))
        };
        WORDS.get(&*word).copied().or_else(|| word.char_indices().find_map(joined))
    }

    /// The role of a name made of a word with this role and `other`.
    fn with(self, other: &str) -> Option<Self> {
        let is = |words: &str| words.split(' ').any(|word| word == other);
        match (self, WORDS.get(other)) {
            (Self::Item, _) if is(NAME_ENDINGS) => Some(Self::ItemName),
            (Self::Item, _) if is("names ids") => Some(Self::Items),
            (Self::Item, known) if is(NUMBER_ENDINGS) || known == Some(&Self::ItemCode) => {
                Some(Self::ItemCode)
            }
            (Self::Item | Self::Basket, _) if is("qty quantity") => Some(Self::Quantity),
            (Self::Quantity, _) if is("sold ordered net") => Some(self),
            (Self::Basket, Some(Self::Date)) => Some(Self::Date),
            (Self::Customer, Some(Self::Basket)) => Some(Self::Basket),
            (Self::Basket | Self::Item, Some(Self::Aside)) => Some(Self::Aside),
            (Self::Customer | Self::Place, _) if other == "name" => Some(self),
            (
                Self::Basket
                | Self::Customer
                | Self::Subject
                | Self::ItemCode
                | Self::Place
                | Self::Aside,
                _,
            ) => is(NUMBER_ENDINGS).then_some(self),
            _ => None,
        }
    }

    pub(crate) fn names_basket(self) -> bool {
        self <= Self::RowId
    }

    pub(crate) fn names_item(self) -> bool {
        (Self::ItemName..=Self::ItemCode).contains(&self)
    }
}

/// Whether two names are the same but for letter case.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other.trim()))
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase)
}

/// Names to look for among cells, in any letter case. A parameter file can give 50,000.
pub(crate) struct NameSet(hashbrown::HashSet<String>);

impl NameSet {
    pub(crate) fn new(names: &[&str]) -> Self {
        Self(names.iter().map(|name| folded(name.trim()).collect()).collect())
    }

    /// The name that `cell` has, if it is one of them.
    pub(crate) fn get(&self, cell: &str) -> Option<&String> {
        if self.0.is_empty() { None } else { self.0.get(&String::from_iter(folded(cell))) }
    }
}

/// Whether `name` is one that pandas gives to an index, wherever that stands.
pub(crate) fn names_index(name: &str) -> bool {
    ["Unnamed: 0", "__index_level_"].iter().any(|start| name.starts_with(start))
}

/// Whether `texts` are one stem followed by consecutive numbers.
pub(crate) fn counts_up(texts: &[&str]) -> bool {
    texts.array_windows().all(|[one, next]| {
        let follower = stem_and_number(one).and_then(|(stem, n)| Some((stem, n.checked_add(1)?)));
        follower.is_some() && follower == stem_and_number(next)
    })
}

/// `Item 12` as `("Item ", 12)`.
pub(crate) fn stem_and_number(name: &str) -> Option<(&str, u64)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}
