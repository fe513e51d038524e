//! What the name of a column says about it.

/// What a column is for. Of two that could serve the same purpose, the earlier is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// `order_id`
    Basket,
    /// `customer_id`: a basket only where no column names the purchase.
    Buyer,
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
    transaktions commande facture panier pedido factura orden venta ordine scontrino bestelling";
const BUYERS: &str = "customer cust client user member household shopper visitor person sample \
    patient subject respondent case document doc kunde kunden cliente";
const ITEMS: &str = "item product prod article goods lineitem menuitem artikel produkt ware \
    produit producto articulo artículo produto prodotto articolo";
const ITEM_LISTS: &str =
    "items products articles itemset itemlist productlist produkte produits productos";
const DESCRIPTIONS: &str = "description desc bezeichnung beschreibung désignation designation \
    libellé descripción descripcion descrizione";
const ITEM_CODES: &str = "sku stockcode upc ean gtin asin isbn barcode plu";
const QUANTITIES: &str = "qty quantity quantities units count menge anzahl stück stückzahl \
    quantité quantite qté qte cantidad quantidade quantità aantal";
const DATES: &str = "date day datetime timestamp datum fecha";
const PLACES: &str =
    "store shop branch outlet till register terminal pos filiale kasse magasin tienda";
const ASIDES: &str = "time hour price unitprice amount total revenue cost discount line row index \
    note notes remark remarks comment comments preis betrag zeit uhrzeit prix precio";
const NUMBER_ENDINGS: &str = "id no nr num number nbr code key ref nummer numero";
const NAME_ENDINGS: &str = "name title label description desc bezeichnung";

impl Role {
    /// The role of a column called `name`, in any case and with any punctuation.
    pub(super) fn of(name: &str) -> Option<Self> {
        const LONGEST_NAME: usize = 40;
        if name.len() > LONGEST_NAME {
            return None;
        }
        let word = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let is = |words: &str| has(words, &word);
        // A word of one list joined to one of another, in either order: `order_id`, `id_order`.
        let joins = |stems: &str, endings: &str| {
            let rest = |end| word.strip_suffix(end).into_iter().chain(word.strip_prefix(end));
            endings.split(' ').flat_map(rest).any(|stem| has(stems, stem))
        };
        let names = |stems: &str| is(stems) || joins(stems, NUMBER_ENDINGS);
        Some(match () {
            () if names(BASKETS) => Self::Basket,
            () if names(BUYERS) || joins(BUYERS, "name") => Self::Buyer,
            () if word == "id" => Self::RowId,
            () if joins(ITEMS, NAME_ENDINGS) => Self::ItemName,
            () if is(ITEMS) => Self::Item,
            () if is(ITEM_LISTS) || joins(ITEMS, "names ids") => Self::Items,
            () if is(DESCRIPTIONS) => Self::Description,
            () if names(ITEM_CODES) || names(ITEMS) || joins(ITEMS, ITEM_CODES) => Self::ItemCode,
            () if is(QUANTITIES) || joins(QUANTITIES, "sold ordered net") => Self::Quantity,
            () if [ITEMS, BASKETS].iter().any(|of| joins(of, "qty quantity")) => Self::Quantity,
            () if is(DATES) || joins(BASKETS, DATES) => Self::Date,
            () if names(PLACES) || joins(PLACES, "name") => Self::Place,
            () if names(ASIDES) => Self::Aside,
            () => return None,
        })
    }

    pub(super) fn names_basket(self) -> bool {
        self <= Self::RowId
    }

    pub(super) fn names_item(self) -> bool {
        (Self::ItemName..=Self::ItemCode).contains(&self)
    }
}

fn has(words: &str, word: &str) -> bool {
    !word.is_empty() && words.split(' ').any(|known| known == word)
}

/// Whether two names are the same but for letter case.
pub(super) fn same_name(one: &str, other: &str) -> bool {
    let lower = |name| str::chars(name).flat_map(char::to_lowercase);
    lower(one).eq(lower(other.trim()))
}

/// `Item 12` as `("Item ", 12)`.
pub(super) fn stem_and_number(name: &str) -> Option<(&str, u64)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}
