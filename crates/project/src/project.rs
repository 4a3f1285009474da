//! A project: how its file is read, what the user said about its items and rows, and its models.

use crate::confirm::CfaSpec;
use crate::{Item, ItemNotes, ModelId, ModelSpec, PriorChoice};
use protocol::{ColumnSummary, Half, Open, RowFilter, Sample};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The version of the stored format.
pub const FORMAT: u32 = 1;

/// The id of the trial: a specification that the Diagnostics show without its being one of the models.
pub const TRIAL: ModelId = 0;

/// Everything here can be undone. The file itself is stored beside the project and never changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Project {
    pub name: String,
    /// `None` for a project that holds only loadings from elsewhere.
    pub reading: Option<Open>,
    /// The name of the sample that the file is, which a link can name in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<String>,
    /// By column name.
    pub items: BTreeMap<String, ItemNotes>,
    /// The rules that every analysis applies to the rows.
    pub filters: Vec<RowFilter>,
    /// The seed of the random split in halves, once the user has made one.
    pub split: Option<u32>,
    pub models: Vec<ModelSpec>,
    pub prior: PriorChoice,
    pub(crate) trial: ModelSpec,
    /// Whether the user has chosen the trial over the selected model.
    trying: bool,
    pub confirmatory: Vec<CfaSpec>,
    /// Ids are never used twice.
    pub(crate) last_model: ModelId,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    /// Saved by a later release.
    Newer,
    Damaged,
}

#[derive(Serialize, Deserialize)]
struct Versioned<P> {
    format: u32,
    project: P,
}

impl Project {
    pub fn new(name: &str, reading: Option<Open>) -> Self {
        Self { name: name.to_owned(), reading, ..Self::default() }
    }

    /// What a data file starts as: a project with the file's name and a first model.
    pub fn of_file(reading: Open) -> Self {
        let mut project = Self { name: reading.name.clone(), reading: Some(reading), ..Self::default() };
        project.add_model(ModelSpec::default());
        project
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Versioned { format: FORMAT, project: self }).expect("a project is plain data")
    }

    pub fn from_json(json: &str) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let version: Version = serde_json::from_str(json).or(Err(Unreadable::Damaged))?;
        if version.format > FORMAT {
            return Err(Unreadable::Newer);
        }
        serde_json::from_str(json).map(|stored: Versioned<Self>| stored.project).or(Err(Unreadable::Damaged))
    }

    pub fn model(&self, id: ModelId) -> Option<&ModelSpec> {
        self.models.iter().chain(self.has_trial().then_some(&self.trial)).find(|model| model.id == id)
    }

    pub fn model_mut(&mut self, id: ModelId) -> Option<&mut ModelSpec> {
        self.models.iter_mut().chain([&mut self.trial]).find(|model| model.id == id)
    }

    /// A project without models always has a trial.
    pub fn has_trial(&self) -> bool {
        self.trying || self.models.is_empty()
    }

    pub fn start_trial(&mut self, spec: ModelSpec) {
        (self.trial, self.trying) = (ModelSpec { id: TRIAL, name: None, resampled: None, ..spec }, true);
    }

    pub fn end_trial(&mut self) {
        self.trying = false;
    }

    /// The name, less the extension while it is still the file's.
    pub fn title(&self) -> &str {
        let is_a_file = self.reading.as_ref().is_some_and(|reading| reading.name == self.name);
        self.name.rsplit_once('.').filter(|_| is_a_file).map_or(&self.name, |(stem, _)| stem)
    }

    pub fn add_model(&mut self, model: ModelSpec) -> ModelId {
        self.end_trial();
        self.last_model += 1;
        self.models.push(ModelSpec { id: self.last_model, ..model });
        self.last_model
    }

    /// Every specification, with the trial's and those that confirmatory models were made from.
    pub(crate) fn all_specs_mut(&mut self) -> impl Iterator<Item = &mut ModelSpec> {
        let explored = self.confirmatory.iter_mut().filter_map(|model| Some(&mut model.explored.as_mut()?.spec));
        self.models.iter_mut().chain([&mut self.trial]).chain(explored)
    }

    pub fn cfa(&self, id: ModelId) -> Option<&CfaSpec> {
        self.confirmatory.iter().find(|model| model.id == id)
    }

    pub fn add_cfa(&mut self, model: CfaSpec) -> ModelId {
        self.last_model += 1;
        self.confirmatory.push(CfaSpec { id: self.last_model, ..model });
        self.last_model
    }

    /// `sample`, within a model's half of the split and its subgroup.
    pub(crate) fn narrowed(&self, mut sample: Sample, half: Option<Half>, subgroup: Option<&RowFilter>) -> Sample {
        sample.filters.extend(half.zip(self.split).map(|(half, seed)| RowFilter::Half { half, seed }));
        sample.filters.extend(subgroup.cloned());
        sample
    }

    pub fn notes_mut(&mut self, column: &str) -> &mut ItemNotes {
        self.items.entry(column.to_owned()).or_default()
    }

    /// The file's columns, with the user's notes applied.
    pub fn items(&self, columns: &[ColumnSummary]) -> Vec<Item> {
        columns.iter().map(|column| Item::new(column, self.items.get(&column.name))).collect()
    }

    /// `variables` over the project's rows, reverse-scored as the user asked.
    pub fn sample(&self, variables: Vec<String>) -> Sample {
        let reversed = |name: &&String| self.items.get(*name).is_some_and(|notes| notes.reversed);
        Sample {
            reverse: variables.iter().filter(reversed).cloned().collect(),
            variables: Some(variables),
            filters: self.filters.clone(),
            ..Sample::default()
        }
    }
}
