//! Growing a tree from its leaves, one level at a time. A stretch of equal squares is handled as
//! one, so a run of 10^9 cells costs a few nodes on each level.

/// Equal squares side by side. Rows and columns are counted in such squares.
pub struct Stretch<T> {
    pub row: i64,
    pub start: i64,
    pub end: i64,
    pub square: T,
}

impl<T> Stretch<T> {
    /// The stretch's position without its contents, for counting the nodes of a tree without making them.
    pub fn outline(&self) -> Stretch<()> {
        Stretch { row: self.row, start: self.start, end: self.end, square: () }
    }
}

/// Makes the next level up, by joining each 2x2 squares into one. Both levels are in reading order,
/// and any square that they leave out is dead.
pub fn level_above<T: Clone + Default>(
    level: &[Stretch<T>],
    join: impl Fn([T; 4]) -> T,
) -> Vec<Stretch<T>> {
    let mut above = Vec::new();
    for pair in level.chunk_by(|a, b| a.row / 2 == b.row / 2) {
        let (upper, lower) = pair.split_at(pair.partition_point(|stretch| stretch.row % 2 == 0));
        let mut rows = [upper, lower];
        let mut x = 0;
        while let Some(start) = heads(rows).map(|head| head.start).min() {
            x = x.max(start & !1);
            let changes =
                heads(rows).map(|head| if head.start > x { head.start } else { head.end });
            let end = (changes.min().unwrap_or(x) & !1).max(x + 2);
            let quarters = [(0, x), (0, x + 1), (1, x), (1, x + 1)];
            let square = join(quarters.map(|(row, column)| square_at(rows[row], column)));
            above.push(Stretch { row: pair[0].row / 2, start: x / 2, end: end / 2, square });
            x = end;
            rows = rows.map(|row| &row[row.iter().take_while(|passed| passed.end <= x).count()..]);
        }
    }
    above
}

fn heads<T>(rows: [&[Stretch<T>]; 2]) -> impl Iterator<Item = &Stretch<T>> {
    rows.into_iter().filter_map(<[_]>::first)
}

fn square_at<T: Clone + Default>(row: &[Stretch<T>], column: i64) -> T {
    let reaching = row.iter().find(|stretch| stretch.end > column);
    let covering = reaching.filter(|stretch| stretch.start <= column);
    covering.map(|stretch| stretch.square.clone()).unwrap_or_default()
}
