//! Matches typed words against the names of provinces and powers.

/// The shortest abbreviation of a name's first word.
const SHORTEST: usize = 3;

/// Something that can be named, and its spellings: the display name first.
pub(super) struct Named<T> {
    pub value: T,
    pub spellings: Vec<String>,
}

/// How many words a spelling uses up, and whether they spell it in full.
fn matched(spelling: &str, words: &[String]) -> Option<(usize, bool)> {
    let spelling = spelling.to_lowercase().replace(['\'', '’'], "");
    let (mut used, mut exact) = (0, true);
    for part in spelling.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()) {
        // A dash inside a name is a hyphen only before a whole word: `mid-atlantic`, not `north-sev`.
        let hyphen = used > 0 && words.get(used).is_some_and(|word| word == "-");
        let next = used + usize::from(hyphen);
        let fits = |word: &&String| {
            *word == part || !hyphen && word.len() >= SHORTEST && part.starts_with(word.as_str())
        };
        let Some(word) = words.get(next).filter(fits) else {
            return (used > 0).then_some((used, false));
        };
        (used, exact) = (next + 1, exact && word == part);
    }
    (used > 0).then_some((used, exact))
}

/// Whatever matches the most words, with whether each is exact, and how many words that is.
pub(super) fn longest_matches<T: Copy>(
    names: &[Named<T>],
    words: &[String],
) -> (Vec<(T, bool)>, usize) {
    let best = |named: &Named<T>| {
        let best = named.spellings.iter().filter_map(|spelling| matched(spelling, words)).max()?;
        Some((named.value, best))
    };
    let matches: Vec<_> = names.iter().filter_map(best).collect();
    let used = matches.iter().map(|&(_, (used, _))| used).max().unwrap_or(0);
    let longest = matches.into_iter().filter(|&(_, (length, _))| length == used);
    (longest.map(|(value, (_, exact))| (value, exact)).collect(), used)
}

/// Up to three names that a mistyped word is closest to.
pub(super) fn near<T>(names: &[Named<T>], word: &str) -> Vec<String> {
    let distance = |named: &Named<T>| {
        let spellings = named.spellings.iter().map(|spelling| spelling.to_lowercase());
        spellings.map(|spelling| strsim::damerau_levenshtein(word, &spelling)).min()
    };
    let scored: Vec<_> = names.iter().map(|named| (distance(named), named)).collect();
    let least = scored.iter().filter_map(|&(distance, _)| distance).min();
    let least = least.filter(|&least| least <= (word.chars().count() / 3).max(1));
    let closest = scored.into_iter().filter(|&(distance, _)| least.is_some() && distance == least);
    closest.take(3).map(|(_, named)| named.spellings[0].clone()).collect()
}
