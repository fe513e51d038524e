//! What the sample shop sells, and what its customers buy together.

/// The products, from the most popular to the least.
pub(super) const PRODUCTS: &str = "\
    milk, bread, bananas, eggs, water, apples, butter, yogurt, potatoes, cheddar, onions, \
    carrots, chicken, orange juice, chocolate, toilet paper, cucumber, ham, biscuits, cola, \
    grapes, rice, tea, tomatoes, peppers, lettuce, oranges, sausages, crisps, ice cream, \
    mushrooms, broccoli, pizza, bacon, cereal, garlic, pears, spinach, red wine, white wine, \
    beer, coffee, sugar, flour, spaghetti, strawberries, lemons, salmon, tuna, peas, honey, \
    jam, olive oil, soap, dish soap, bin bags, shampoo, toothpaste, tissues, muesli, soup, \
    baked beans, sweetcorn, crackers, peanuts, mayonnaise, ketchup, mustard, vinegar, salt, \
    raisins, oats, lentils, leeks, celery, melon, plums, batteries, light bulbs, foil, \
    tomato sauce, parmesan, cream, mozzarella, basil, avocados, limes, tortillas, salsa, \
    burgers, burger buns, charcoal, gin, tonic, nappies, baby wipes, cat food, cat litter, \
    coffee filters, baking powder, vanilla, curry paste, coconut milk, naan, bagels, \
    cream cheese, noodles, soy sauce, hummus, pitta, conditioner, toothbrush, birthday card, \
    cake candles";

/// Why people come: the share of the orders with each errand, and what it calls for.
pub(super) const ERRANDS: [(f64, &[&str]); 18] = [
    (0.040, &["spaghetti", "tomato sauce", "parmesan"]),
    (0.030, &["burgers", "burger buns", "ketchup", "charcoal"]),
    (0.030, &["beer", "crisps", "peanuts"]),
    (0.025, &["tomatoes", "mozzarella", "basil"]),
    (0.025, &["flour", "sugar", "baking powder"]),
    (0.025, &["strawberries", "cream"]),
    (0.020, &["curry paste", "coconut milk", "naan"]),
    (0.020, &["tortillas", "salsa", "avocados"]),
    (0.020, &["nappies", "baby wipes"]),
    (0.020, &["coffee", "coffee filters"]),
    (0.015, &["gin", "tonic", "limes"]),
    (0.015, &["cat food", "cat litter"]),
    (0.015, &["bagels", "cream cheese"]),
    (0.015, &["shampoo", "conditioner"]),
    (0.012, &["noodles", "soy sauce"]),
    (0.012, &["hummus", "pitta"]),
    (0.010, &["toothpaste", "toothbrush"]),
    (0.008, &["birthday card", "cake candles"]),
];
