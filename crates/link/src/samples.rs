//! The sample data that come with the site.

#[derive(Debug, PartialEq)]
pub struct Sample {
    pub title: &'static str,
    /// Its name in a link. `public/samples` holds FILE.csv, and FILE-items.json with the items' wording and tags.
    pub file: &'static str,
    /// For a matrix.
    pub sample_size: Option<usize>,
    pub size: &'static str,
    pub about: &'static str,
    pub credit: &'static str,
}

pub static SAMPLES: [Sample; 4] = [
    Sample {
        title: "Big Five personality",
        file: "bfi",
        sample_size: None,
        size: "2,800 people · 25 items",
        about: "Six-point ratings such as “Make friends easily”, with the items' wording and a few missing answers.",
        credit: "From the SAPA project, through the R package psych. Wording from the public-domain IPIP.",
    },
    Sample {
        title: "Holzinger–Swineford abilities",
        file: "holzinger",
        sample_size: None,
        size: "301 pupils · 9 tests",
        about: "The textbook example: scores on visual, verbal and speed tests, from two schools.",
        credit: "From Holzinger and Swineford (1939), through the R package lavaan.",
    },
    Sample {
        title: "ICAR reasoning test",
        file: "ability",
        sample_size: None,
        size: "1,525 people · 16 items",
        about: "Answers scored right or wrong, on four kinds of problem, which call for tetrachoric correlations.",
        credit: "From the SAPA project and ICAR, through the R packages psych and psychTools.",
    },
    Sample {
        title: "Thurstone's nine tests",
        file: "thurstone",
        sample_size: Some(213),
        size: "213 people · a 9 × 9 matrix",
        about: "A published correlation matrix, which is enough for everything but factor scores and resampling.",
        credit: "From Thurstone and Thurstone (1941) and Bechtoldt (1961), through the R package psych.",
    },
];

impl Sample {
    pub fn named(name: &str) -> Option<&'static Self> {
        SAMPLES.iter().find(|sample| sample.file == name)
    }
}
