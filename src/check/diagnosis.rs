//! Why the runs failed.
//!
//! One output can match a mistake by chance, so a mistake is named only if the whole set of runs
//! bears it out. Any other difference is just "wrong output".

use std::cmp::Reverse;

use color_eyre::Result;

use super::Specification;
use super::align::{Place, Slip, align};
use super::cases::{Case, CaseSet};
use super::mistake::Weight;
use super::runner::{Group, Results};
use super::symptoms::{Cause, Symptoms};
use crate::process::Run;

/// A sign is only a hint, so it needs this many runs for it for each one against.
const SIGN_ODDS: usize = 10;

/// The slips and mistakes that a program is known to have.
pub(super) struct Diagnosis {
    slips: Vec<Slip>,
    /// Indices into [`Specification::MISTAKES`]. The one that explains the most runs comes first.
    mistakes: Vec<usize>,
}

/// The cases that fail for one cause.
pub(super) struct Finding<'a> {
    pub(super) cause: Cause,
    /// The smallest that shows the cause comes first.
    pub(super) cases: Vec<usize>,
    /// That case's run.
    pub(super) run: &'a Run,
}

impl Diagnosis {
    pub(super) fn new<S: Specification>(cases: &CaseSet<S>, results: &Results) -> Result<Self> {
        let mut supported: Vec<(usize, usize)> = Vec::new();
        for mistake in 0..S::MISTAKES.len() {
            if let Some(count) = support(mistake, cases, results)? {
                supported.push((mistake, count));
            }
        }
        let is_sign = |mistake: usize| S::MISTAKES[mistake].is_known_by_sign();
        supported.sort_by_key(|&(mistake, count)| (is_sign(mistake), Reverse(count)));
        let mut mistakes: Vec<usize> = supported.iter().map(|(mistake, _)| *mistake).collect();
        // Signs resemble each other, so only the best is believed.
        if let Some(best) = mistakes.iter().position(|&mistake| is_sign(mistake)) {
            mistakes.truncate(best + 1);
        }

        // A slip is known from an output that nothing else, or only a known mistake, is wrong with.
        let mut slips: Vec<Slip> = Vec::new();
        for Group { symptoms, .. } in &results.groups {
            if symptoms.fault.is_none() {
                slips.extend(&symptoms.slips);
            }
            let known = (symptoms.fits.iter()).filter(|fit| mistakes.contains(&fit.mistake));
            slips.extend(known.flat_map(|fit| &fit.slips));
        }
        Ok(Self { slips, mistakes })
    }

    /// The commonest cause comes first.
    pub(super) fn findings<'a, S: Specification>(&self, groups: &'a [Group]) -> Vec<Finding<'a>> {
        let mut findings: Vec<Finding> = Vec::new();
        for group in groups {
            for cause in self.causes::<S>(&group.symptoms) {
                match findings.iter_mut().find(|known| known.cause == cause) {
                    Some(known) => known.cases.extend(&group.cases),
                    None => findings.push(Finding {
                        cause,
                        cases: group.cases.clone(),
                        run: &group.run,
                    }),
                }
            }
        }
        for finding in &mut findings {
            finding.cases.sort_unstable();
        }
        // A program that works on garbage also fails where the sign of that does not show.
        let mut known = self.mistakes.iter().map(|&mistake| &S::MISTAKES[mistake]);
        if let Some(sign) = known.find(|mistake| mistake.is_known_by_sign()) {
            absorb(&mut findings, Cause::Mistake(sign.cause), Cause::Unknown);
        }
        // On a blank row, an indent looks like spaces at the end.
        let [indented, padded] = [Slip::Indented, Slip::SpacesAdded].map(Cause::Slip);
        absorb(&mut findings, indented, padded);
        findings.sort_by_key(|finding| Reverse(finding.cases.len()));
        findings
    }

    /// Whether a further run fails for `cause`.
    pub(super) fn shows<S: Specification>(&self, cause: Cause, case: &Case<S>, run: &Run) -> bool {
        let mut symptoms = Symptoms::of(case, run);
        symptoms.weigh(case, run, self.mistakes.iter().copied());
        self.causes::<S>(&symptoms).contains(&cause)
    }

    /// Where `cause` first shows in a run's output.
    pub(super) fn place<S: Specification>(
        &self,
        cause: Cause,
        case: &Case<S>,
        run: &Run,
    ) -> Option<Place> {
        let got = String::from_utf8_lossy(&run.output);
        let alignment = align::<S>(&case.expected, &got, &self.slips);
        let slip = (alignment.slips.iter()).find(|(slip, _)| Cause::Slip(*slip) == cause);
        slip.map(|(_, place)| *place).or(alignment.mismatch)
    }

    fn causes<S: Specification>(&self, symptoms: &Symptoms) -> Vec<Cause> {
        let known = (symptoms.slips.iter()).filter(|slip| self.slips.contains(slip));
        let fits = |mistake: &&usize| symptoms.fits.iter().any(|fit| fit.mistake == **mistake);
        let fault = match self.mistakes.iter().find(fits) {
            Some(&mistake) => Some(Cause::Mistake(S::MISTAKES[mistake].cause)),
            None => symptoms.fault,
        };
        known.copied().map(Cause::Slip).chain(fault).collect()
    }
}

/// Where both causes are found, gives the cases of `symptom` to `cause`, after its own.
fn absorb(findings: &mut Vec<Finding>, cause: Cause, symptom: Cause) {
    let place_of = |cause| findings.iter().position(|finding| finding.cause == cause);
    if let Some(kept) = place_of(cause)
        && let Some(absorbed) = place_of(symptom)
    {
        let mut cases = std::mem::take(&mut findings[absorbed].cases);
        cases.retain(|case| !findings[kept].cases.contains(case));
        findings[kept].cases.extend(cases);
        findings.remove(absorbed);
    }
}

/// How many runs show `mistake`, if they bear it out.
///
/// Where its output is known, every case that it would spoil must have failed, and most of them
/// exactly as it predicts; a second mistake may spoil the others further.
fn support<S: Specification>(
    mistake: usize,
    cases: &CaseSet<S>,
    results: &Results,
) -> Result<Option<usize>> {
    let fits = |group: &&Group| group.symptoms.fits.iter().any(|fit| fit.mistake == mistake);
    let groups = results.groups.iter().filter(fits);
    let shown: usize = groups.map(|group| group.cases.len()).sum();
    let doubts = results.doubts[mistake];
    let is_sign = S::MISTAKES[mistake].is_known_by_sign();
    let is_borne_out = |survivors: usize| {
        if is_sign {
            shown > 1 && shown >= SIGN_ODDS * (doubts + survivors)
        } else {
            shown > doubts && survivors == 0
        }
    };

    // Right outputs are weighed only now, since most mistakes are ruled out without them.
    let mut survivors = 0;
    for &index in &results.right {
        if !is_borne_out(survivors) {
            break;
        }
        let case = cases.load(index)?;
        let evidence = S::MISTAKES[mistake].weigh(&case, &case.expected);
        survivors += usize::from(evidence.weight != Weight::Neutral);
    }
    Ok(is_borne_out(survivors).then_some(shown))
}
