use std::{fs::File, io::Write, path::Path};

/// Prints each result as it comes, and adds it to the CSV file.
pub(crate) struct Report {
    pub(crate) suite: &'static str,
    pub(crate) seed: u64,
    filter: Option<String>,
    csv: Option<File>,
}

impl Report {
    pub(crate) fn new(filter: Option<String>, seed: u64, csv: Option<&Path>) -> std::io::Result<Self> {
        let mut csv = csv.map(File::create).transpose()?;
        if let Some(csv) = &mut csv {
            writeln!(csv, "suite,case,unit,ours,peer,peer_name")?;
        }
        println!("{:<8} {:<28} {:>11} {:>11} {:<4} {:>7}  peer", "suite", "case", "ours", "peer", "unit", "ratio");
        Ok(Self { suite: "", seed, filter, csv })
    }

    /// Whether `case` is to be run.
    pub(crate) fn wants(&self, case: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| case.starts_with(filter) || case.ends_with(filter))
    }

    /// Records our time against that of the fastest of `peers`, all in seconds.
    pub(crate) fn add(&mut self, case: &str, ours: f64, peers: &[(&str, f64)]) {
        let (name, peer) = peers.iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("every case has a peer");
        let (unit, scale) =
            [("ns", 1e9), ("us", 1e6)].into_iter().find(|unit| ours * unit.1 < 1e3).unwrap_or(("ms", 1e3));
        let (suite, ours, peer) = (self.suite, ours * scale, peer * scale);
        println!("{suite:<8} {case:<28} {ours:>11.2} {peer:>11.2} {unit:<4} {:>7.2}  {name}", peer / ours);
        if let Some(csv) = &mut self.csv {
            writeln!(csv, "{suite},{case},{unit},{ours:.4},{peer:.4},{name}").expect("the CSV file can be written");
        }
    }
}
