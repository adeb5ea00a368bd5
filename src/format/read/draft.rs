//! What the readers have in common: gathering cells, comment lines, the rule and the board.

use super::body::Body;
use super::error::{Cause, NoRule, ReadError};
use super::memory::MemoryBudget;
use super::rule_files::{RuleText, is_always_built_in, rule_in_files};
use super::tag::Tag;
use super::text::{Line, Lines, coordinate, is_blank, pair, strip_prefix_ignoring_case};
use super::warning::{Doubt, Warning};
use crate::base::geom::{Area, Cell, Coord};
use crate::base::text::{excerpt, printable};
use crate::format::{Document, Notes, ReadOptions, golly, script};
use crate::model::pattern::{Builder, Pattern, State};
use crate::model::rule::{Rule, means_another_rule_in_lifeviewer};
use crate::model::topology::Topology;
use crate::model::world::World;

/// A file can earn a warning on every line, and more than this many would bury the first.
const MOST_WARNINGS: usize = 5;

/// The memory that a comment takes besides its text.
const COMMENT_BYTES: usize = 80;

/// A document that is being read.
pub struct Draft {
    pub options: ReadOptions,
    pub budget: MemoryBudget,
    pub topology: Topology,
    /// Where the file puts its top left corner, if it says.
    pub position: Option<Cell>,
    pub enclosed: Vec<RuleText>,
    /// The result of looking up each rule name, kept because a rule table may take a second to compile.
    found: rustc_hash::FxHashMap<String, Result<Rule, NoRule>>,
    cells: Builder,
    /// The file's own rule, and its line.
    rule: Option<(Rule, usize)>,
    /// The warning or error for a `#R` line that gave no rule we know. It is dropped if another
    /// line gives a rule.
    unread_rule: Option<Result<Warning, ReadError>>,
    generation: u64,
    notes: Notes,
}

impl Draft {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            budget: MemoryBudget::new(&options),
            options,
            topology: Topology::Plane,
            position: None,
            enclosed: Vec::new(),
            found: Default::default(),
            cells: Builder::default(),
            rule: None,
            unread_rule: None,
            generation: 0,
            notes: Notes::default(),
        }
    }

    pub fn add_run(&mut self, start: Cell, length: Coord) -> Result<(), Cause> {
        self.add_run_in(1, start, length)
    }

    pub fn add_run_in(&mut self, state: State, start: Cell, length: Coord) -> Result<(), Cause> {
        self.cells.add_run_in(state, start, length);
        self.budget.check(self.cells.bytes())
    }

    /// The rule whose states the cells are in. Marks are read as marks, even if they are then dropped.
    pub fn rule(&self) -> &Rule {
        let stated = self.rule.as_ref().map(|(rule, _)| rule);
        stated
            .filter(|rule| rule.has_marks())
            .or(self.options.rule.as_ref())
            .or(stated)
            .unwrap_or(&Rule::LIFE)
    }

    /// Builds the pattern from all the cells that were added.
    pub fn take_cells(&mut self) -> Result<Pattern, Cause> {
        std::mem::take(&mut self.cells).finish_if(|bytes| self.budget.check_ahead(bytes))
    }

    /// Finds the rows, and warns of text beside them that might be one.
    pub fn body<'a>(
        &mut self,
        lines: impl Lines<'a>,
        begins_like_row: impl Fn(Line) -> bool,
    ) -> Body<'a> {
        let body = Body::find(lines, begins_like_row);
        body.doubtful.into_iter().flatten().for_each(|line| self.doubt_comment(line));
        body
    }

    pub fn warn(&mut self, line: usize, doubt: Doubt) {
        if self.notes.warnings.len() < MOST_WARNINGS {
            self.notes.warnings.push(Warning { line: Some(line), doubt });
        }
    }

    pub fn warn_of_file(&mut self, doubt: Doubt) {
        self.notes.warnings.push(Warning { line: None, doubt });
    }

    /// Warns that a line which is kept as a comment may have been meant as more.
    pub fn doubt_comment(&mut self, line: Line) {
        self.warn(line.number, Doubt::TakenForComment(excerpt(line.text)));
    }

    /// Takes in a line that is not cells: a remark, or prose.
    pub fn aside(&mut self, line: Line) -> Result<(), ReadError> {
        if !line.is_remark() {
            self.keep(line.text);
        } else if !line.is_life_signature() {
            self.remark(line)?;
        }
        Ok(())
    }

    /// Takes in a line that begins with `#` or `!`.
    pub fn remark(&mut self, line: Line) -> Result<(), ReadError> {
        match Tag::of(line) {
            Tag::Name("") | Tag::Author("") => {}
            Tag::Name(name) if self.notes.name.is_none() => self.notes.name = Some(printable(name)),
            Tag::Author(author) if self.notes.author.is_none() => {
                self.notes.author = Some(printable(author))
            }
            Tag::Name(text) | Tag::Author(text) | Tag::Comment(text) => self.keep(text),
            Tag::Description(text) => self.keep_labelled(text),
            Tag::Extended(fields) => {
                self.extended_header(fields).map_err(|cause| line.error(cause))?
            }
            Tag::Generation(text) => {
                self.set_generation(text).map_err(|cause| line.error(cause))?
            }
            Tag::Position(position) => self.position = Some(position),
            Tag::Rule(text) => {
                if let Err(error) = self.set_rule(text, line) {
                    self.unread_rule = Some(Err(error));
                    self.keep_untagged(line);
                }
            }
            Tag::UnclearRule => {
                if self.rule.is_none() && self.options.rule.is_none() {
                    let doubt = Doubt::TakenForComment(excerpt(line.text));
                    self.unread_rule.get_or_insert(Ok(Warning { line: Some(line.number), doubt }));
                }
                self.keep_untagged(line);
            }
            Tag::UnclearNumber => {
                self.doubt_comment(line);
                self.keep_untagged(line);
            }
            Tag::Untagged => self.keep_untagged(line),
        }
        Ok(())
    }

    /// Takes in a line that is not cells, in a format whose remarks are free text: none is an error.
    pub fn comment(&mut self, line: Line) {
        let is_taken = match Tag::of(line) {
            Tag::Name(_) | Tag::Author(_) | Tag::Comment(_) | Tag::Description(_) => {
                self.remark(line).is_ok()
            }
            Tag::Rule(text) => {
                self.set_rule(text, line).inspect_err(|_| self.doubt_comment(line)).is_ok()
            }
            _ => false,
        };
        if !is_taken {
            self.keep_untagged(line);
        }
    }

    /// Keeps any text as a comment. If there is no room for it, the reading fails at its end.
    pub fn keep(&mut self, text: &str) {
        if self.budget.spend(text.len() + COMMENT_BYTES).is_ok() {
            self.notes.comments.push(printable(text));
        }
    }

    fn keep_untagged(&mut self, line: Line) {
        self.keep_labelled(
            line.text.strip_prefix(['#', '!']).unwrap_or(line.text).trim_matches(is_blank),
        );
    }

    /// Keeps a comment, unless it begins with `Name:` or `Author:`, which is how formats without
    /// tags give those.
    fn keep_labelled(&mut self, text: &str) {
        for (label, field) in [("Name:", &mut self.notes.name), ("Author:", &mut self.notes.author)]
        {
            if let (Some(value), None) = (strip_prefix_ignoring_case(text, label), &field) {
                *field =
                    Some(printable(value.trim_matches(is_blank))).filter(|value| !value.is_empty());
                return;
            }
        }
        self.keep(text);
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn extended_header(&mut self, fields: &str) -> Result<(), Cause> {
        let tight = fields
            .split(['=', ','])
            .map(|part| part.trim_matches(is_blank))
            .collect::<Vec<_>>()
            .join(",");
        for field in tight.split(is_blank) {
            if let Some(position) = strip_prefix_ignoring_case(field, "Pos,") {
                self.position = Some(pair(position)?);
            } else if let Some(generation) = strip_prefix_ignoring_case(field, "Gen,") {
                self.set_generation(generation)?;
            }
        }
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        let generation = coordinate(&text.replace(',', ""))
            .and_then(|generation| generation.try_into().map_err(|_| Cause::Negative));
        self.generation = generation.map_err(|cause| Cause::Generation(cause.into()))?;
        Ok(())
    }

    /// Reads a rule, with Golly's suffix for the board if it has one.
    pub fn set_rule(&mut self, text: &str, line: Line) -> Result<(), ReadError> {
        if text.is_empty() {
            return Ok(());
        }
        let (rule, board) = text.split_once(':').unwrap_or((text, ""));
        let rule = rule.trim_matches(is_blank);
        if means_another_rule_in_lifeviewer(rule) && self.options.rule.is_none() {
            self.warn(line.number, Doubt::HexLife);
        }
        match self.find_rule(rule) {
            Ok(rule) => self.rule = Some((rule, line.number)),
            Err(_) if rule.is_empty() => {}
            Err(_) if self.options.rule.is_some() => self.rule = Some((Rule::LIFE, line.number)),
            Err(cause) => return Err(line.error(cause.into())),
        }
        match Topology::from_suffix(board.trim_matches(is_blank)) {
            Ok(topology) => self.topology = topology,
            Err(_) if self.options.any_board => {}
            Err(cause) => return Err(line.error(cause.into())),
        }
        self.unread_rule = None;
        Ok(())
    }

    fn find_rule(&mut self, text: &str) -> Result<Rule, NoRule> {
        let elsewhere =
            || self.options.finder.as_ref().map_or_else(|| Ok(text.parse()?), |find| find(text));
        let named = |name: &str| {
            Vec::from_iter(
                self.enclosed.iter().filter(|it| it.name.eq_ignore_ascii_case(name)).cloned(),
            )
        };
        let is_own = |file: &RuleText| {
            file.name.rsplit_once('.').is_some_and(|(name, _)| name.eq_ignore_ascii_case(text))
        };
        self.notes.encloses_rule = self.enclosed.iter().any(is_own)
            && !text.parse().is_ok_and(|rule| is_always_built_in(&rule));
        let find = || match self.notes.encloses_rule {
            true => rule_in_files(text, |name| Ok(named(name)), elsewhere),
            false => elsewhere(),
        };
        self.found.entry(text.into()).or_insert_with(find).clone()
    }

    /// Fails if a `#R` line named a rule that we do not run, and no later line replaced it.
    pub fn settle_rule(&mut self) -> Result<(), ReadError> {
        self.notes.warnings.extend(self.unread_rule.take().transpose()?);
        Ok(())
    }

    /// Files put (0, 0) in the middle of a finite board. We put it at the top left.
    pub fn finish(mut self, cells: Pattern) -> Result<Document, ReadError> {
        let cells = cells.moved(self.topology.middle());
        let (mut topology, bounds) = (self.topology, cells.bounds());
        if bounds.is_some_and(|bounds| !Area::PLANE.encloses(bounds)) {
            return Err(Cause::PastLimit("a cell's coordinate".into()).into());
        }
        if self.options.any_board && topology.check_fit(&cells).is_err() {
            topology = Topology::Plane;
        }
        let on_board = bounds.is_none_or(|bounds| topology.area().encloses(bounds));
        let cells = if on_board { cells } else { topology.centre(&cells).map_err(Cause::from)? };

        if let Some((stated, line)) = self.rule
            && golly::inverts(stated, topology, self.generation)
        {
            self.notes.warnings.push(Warning { line: Some(line), doubt: Doubt::InvertedInGolly });
        }
        if script::commands(&self.notes.comments).any(|word| word == "PASTE") {
            self.warn_of_file(Doubt::ScriptPastes);
        }
        // A rule line below the cells may have replaced the rule that they were read under.
        let rule = *self.rule();
        rule.check_states(&cells).map_err(Cause::from)?;
        let world = World { generation: self.generation, ..World::new(cells, topology, rule) };
        let world = world.under(self.options.rule.unwrap_or(rule)).map_err(Cause::from)?;
        Ok(Document { world, notes: self.notes })
    }
}
