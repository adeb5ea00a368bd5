//! Glyphs from the system's fonts. Finding them can take seconds, so it is done in the background.

use std::collections::VecDeque;
use std::time::Duration;

use fontdb::{Database, ID};
use rustc_hash::FxHashSet;

use super::glyph::{Glyph, GlyphKey};
use crate::base::job::{Job, Worker};

pub struct SystemFonts {
    worker: Worker<Faces>,
    /// In the order of asking. Each gives `None` if no font has the character.
    searches: VecDeque<(GlyphKey, Job<Option<Glyph>>)>,
}

impl SystemFonts {
    pub fn start() -> Self {
        Self { worker: Worker::new(Faces::load), searches: VecDeque::new() }
    }

    pub fn request(&mut self, key: GlyphKey) {
        self.searches.push_back((key, self.worker.run(move |faces, _| Ok(faces.find(key)))));
    }

    /// The glyphs that have been found since this was last asked.
    pub fn found(&mut self) -> Vec<(GlyphKey, Glyph)> {
        let mut found = Vec::new();
        while let Some((key, search)) = self.searches.front()
            && let Some(answer) = search.answer(Duration::ZERO)
        {
            found.extend(answer.ok().flatten().map(|glyph| (*key, glyph)));
            self.searches.pop_front();
        }
        found
    }
}

struct Faces {
    database: Database,
    /// For regular text and for bold.
    ranked: [Vec<ID>; 2],
    absent: FxHashSet<char>,
}

impl Faces {
    fn load() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let ranked = [400, 700].map(|weight| ranked(&database, weight));
        Self { database, ranked, absent: FxHashSet::default() }
    }

    /// The face that has the glyph moves to the front, so that a word is set in one face.
    fn find(&mut self, key: GlyphKey) -> Option<Glyph> {
        if !self.absent.insert(key.character) {
            return None;
        }
        let faces = &mut self.ranked[usize::from(key.bold)];
        let (rank, glyph) = faces.iter().enumerate().find_map(|(rank, &face)| {
            let read = |file: &[u8], index| Glyph::from_file(file, index, key);
            Some((rank, self.database.with_face_data(face, read)??))
        })?;
        faces[..=rank].rotate_right(1);
        self.absent.remove(&key.character);
        Some(glyph)
    }
}

/// Every face, with those that look most like the interface's own first.
fn ranked(database: &Database, weight: u16) -> Vec<ID> {
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        // These have only a placeholder, or a coarse bitmap, for every character.
        let is_last_resort = name.contains("LastResort") || name.contains("Unifont");
        let is_unusual = face.style != fontdb::Style::Normal
            || face.stretch != fontdb::Stretch::Normal
            || face.monospaced;
        (is_last_resort, is_unusual, face.weight.0.abs_diff(weight), !name.contains("Sans"), name)
    });
    faces.iter().map(|face| face.id).collect()
}
