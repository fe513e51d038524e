//! An imaginary island: the climate of its sites, and the species that each climate suits.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The sites lie on a grid of this many cells each way, around a mountain.
const GRID: i32 = 36;
/// The chance that a survey gets a species wrong.
const MISTAKEN: f64 = 0.02;

struct Site {
    height: f64,
    heat: f64,
    rain: f64,
    soil: &'static str,
}

type Niche = fn(&Site) -> bool;

const SPECIES: [(&str, Niche); 7] = [
    ("fern", |site| site.rain >= 1300.0),
    ("cactus", |site| site.rain <= 800.0 && site.heat >= 17.0),
    ("pine", |site| (500.0..=1100.0).contains(&site.height)),
    ("ibex", |site| site.height > 1100.0),
    ("orchid", |site| site.rain >= 1100.0 && site.soil == "lime"),
    ("gull", |site| site.height <= 200.0),
    ("sparrow", |site| site.heat >= 12.0),
];

/// The table of species, and that of the climate.
pub(super) fn texts() -> [String; 2] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(super::SEED);
    let mut wildlife = format!("id,{}\n", SPECIES.map(|(name, _)| name).join(","));
    let mut climate = "id,longitude,latitude,height,heat,rain,soil\n".to_owned();
    let mut sites = 0;
    for cell in 0..GRID * GRID {
        let [east, north] =
            [cell % GRID, cell / GRID].map(|at| f64::from(2 * at + 1 - GRID) / f64::from(GRID));
        let across = 1.3 * (north - 0.3 * east * east + 0.1);
        let inland = 1.0 - east * east - across * across;
        if inland <= 0.0 {
            continue;
        }
        let mut noise = |size: f64| size * (random.random::<f64>() - 0.5);
        let height = (1600.0 * inland * inland + 40.0 + noise(80.0)).round();
        let heat = (10.0 * (21.0 - height / 150.0 - 3.0 * north + noise(2.0))).round() / 10.0;
        let rain = (900.0 - 550.0 * east + 0.3 * height + noise(200.0)).round();
        let soil =
            ["sand", "clay", "lime"][(1.5 + 1.8 * north + noise(1.0)).clamp(0.0, 2.0) as usize];
        let site = Site { height, heat, rain, soil };
        let seen = SPECIES
            .map(|(_, suits)| if suits(&site) == random.random_bool(MISTAKEN) { "0" } else { "1" });

        sites += 1;
        let [longitude, latitude] = [-35.0 + 0.9 * east, 30.0 + 0.72 * north];
        wildlife += &format!("s{sites:03},{}\n", seen.join(","));
        climate +=
            &format!("s{sites:03},{longitude:.3},{latitude:.3},{height},{heat},{rain},{soil}\n");
    }
    [wildlife, climate]
}
