//! Figures as a reader makes them, checked by reading their SVG back.

use mathia::prelude::*;

const BLUE: &str = "stroke=\"#0072b2\"";
const VERMILION: &str = "stroke=\"#d55e00\"";

fn plot() -> Plot {
    Plot::new("x", "y")
}

fn svg(plot: Plot) -> String {
    plot.draw("A test.").unwrap().svg().to_owned()
}

fn error(plot: Plot) -> String {
    plot.draw("A test.").unwrap_err().to_string()
}

fn texts(svg: &str) -> Vec<&str> {
    svg.split("<text ").skip(1).map(|rest| rest.split(['>', '<']).nth(1).unwrap()).collect()
}

fn polylines(svg: &str, paint: &str) -> Vec<Vec<[f64; 2]>> {
    let groups = svg.lines().filter(|group| group.contains(paint));
    let lists = groups.flat_map(|group| group.split("<polyline points=\"").skip(1));
    let point = |pair: &str| pair.split_once(',').map(|(x, y)| [x, y].map(|v| v.parse().unwrap()));
    lists
        .map(|list| list.split('"').next().unwrap().split(' ').filter_map(point).collect())
        .collect()
}

/// The top left and bottom right corners of the frame, read from the line of the axes.
fn frame(svg: &str) -> [[f64; 2]; 2] {
    let axes = polylines(svg, "--figure-muted").into_iter().find(|line| line.len() == 3).unwrap();
    [axes[0], axes[2]]
}

/// A point of the page as fractions of the frame, from its bottom left corner.
fn within([[left, top], [right, bottom]]: [[f64; 2]; 2], [x, y]: [f64; 2]) -> [f64; 2] {
    [(x - left) / (right - left), (bottom - y) / (bottom - top)]
}

fn blue_lines(svg: &str) -> Vec<Vec<[f64; 2]>> {
    let frame = frame(svg);
    let lines = polylines(svg, BLUE).into_iter();
    lines.map(|line| line.into_iter().map(|point| within(frame, point)).collect()).collect()
}

fn blue_dots(svg: &str) -> Vec<[f64; 2]> {
    let path = svg.lines().find(|line| line.starts_with("<path") && line.contains(BLUE)).unwrap();
    let steps = path.split(" d=\"").nth(1).unwrap().replace('-', " -").replace("h0", "");
    let mut numbers = steps.split(['m', ' ', '"']).filter_map(|word| word.parse::<f64>().ok());
    let (frame, mut at, mut dots) = (frame(svg), [0.0; 2], Vec::new());
    while let (Some(dx), Some(dy)) = (numbers.next(), numbers.next()) {
        at = [at[0] + dx, at[1] + dy];
        dots.push(within(frame, at));
    }
    dots
}

fn near(a: [f64; 2], b: [f64; 2]) -> bool {
    (a[0] - b[0]).hypot(a[1] - b[1]) < 1e-3
}

fn unit_square() -> Plot {
    plot().x_range(0..=1).y_range(0..=1)
}

#[test]
fn a_segment_leaves_the_frame_where_it_truly_does() {
    let lines = blue_lines(&svg(unit_square().line("", [(0, 0), (1, 4)])));
    assert!(near(lines[0][0], [0.0, 0.0]) && near(lines[0][1], [0.25, 1.0]), "{lines:?}");
}

#[test]
fn a_constant_series_gets_a_padded_axis() {
    let svg = svg(plot().line("", [(1, 5), (2, 5), (3, 5)]));
    assert_eq!(texts(&svg), ["1", "2", "3", "x", "4", "5", "6", "y"]);
    assert!(near(blue_lines(&svg)[0][0], [0.0, 0.5]));
}

#[test]
fn a_missing_value_leaves_a_gap_and_its_lone_neighbours_show() {
    let lone = svg(plot().line("", [(1, 1.0), (2, f64::NAN), (3, 3.0)]));
    assert_eq!((blue_lines(&lone).len(), blue_dots(&lone).len()), (0, 2));
    let pole = svg(plot().y_range(-5..=5).curve("", -1.0..=1.0, |x| 1.0 / x));
    assert_eq!(blue_lines(&pole).len(), 2);
    assert!(svg(plot().points("", [(1, 1.0), (2, f64::NAN)])).contains("not finite are left out"));
}

#[test]
fn nothing_to_draw_is_an_error() {
    let empty = "a plot must be given at least one finite point, but it is empty";
    assert_eq!(error(plot()), empty);
    assert_eq!(error(unit_square().line("", Vec::<(f64, f64)>::new())), empty);
    assert_eq!(error(plot().points("", [(0.0, f64::NAN)])), empty);
    assert!(error(plot().log_y().line("", [(0, 0), (1, -1)])).contains("positive y values"));
}

#[test]
fn tiny_values_get_readable_ticks() {
    let svg = svg(plot().line("", [(0, 1e-18), (1, 3e-18)]));
    assert!(["1.0×10⁻¹⁸", "2.0×10⁻¹⁸", "3.0×10⁻¹⁸"].iter().all(|tick| texts(&svg).contains(tick)));
}

#[test]
fn zero_on_a_log_axis_is_left_out_and_the_figure_says_so() {
    let with = |first: i32| svg(plot().log_y().line("", [(0, first), (1, 10), (2, 1000)]));
    assert!(with(0).contains("Values ≤ 0 are left out"));
    assert!(!with(1).contains("left out"));
    assert_eq!(blue_lines(&with(0))[0][0][0], 0.5);
}

#[test]
fn text_is_shown_as_typed_wherever_it_goes() {
    let text = "a < b & \"c\" </svg>";
    let plot = Plot::new(text, text).title(text).x_names([text]).points(text, [(1, 1)]);
    let plot = plot.label(text, (1, 2)).arrow(text, (1, 0), (1, 3));
    let figure = plot.draw(format!("{text}\n\n\0")).unwrap();
    let escaped = "a &lt; b &amp; &quot;c&quot; &lt;/svg&gt;";
    assert_eq!(figure.svg().matches(escaped).count(), 8);
    assert_eq!(figure.svg().matches("</svg>").count(), 1);
    assert!(!figure.svg().contains("\n\n") && !figure.svg().contains('\0'));
}

#[test]
fn the_first_error_waits_for_draw_and_names_the_value() {
    let line = || plot().line("", [(1, 1), (2, 2)]);
    let cases = [
        (line().curve("", 0..=2, |p| quantile(&[1.0], p)).height(0), "the order p must be"),
        (line().points("", [(1, mean(&[]))]), "sample must be a list"),
        (line().x_range(2.0..=f64::NAN), "finite and increasing, but it is 2.0..=NaN"),
        (line().y_range(0..=1).log_y(), "must be positive, but it is 0.0..=1.0"),
        (line().boxplot("", &[1.0, f64::INFINITY]), "sample[1] must be a finite number"),
        (line().arrow("", (0, 0), (f64::NAN, 1)), "each coordinate of an arrow"),
        (line().height(1e9), "but it is 1000000000"),
        (line().equal_axes().log_x(), "on both axes or on neither"),
        (line().contours("", 0..=1, 0..=1, 0, |x, _| x), "the number of levels"),
        (line().image(&DMatrix::zeros(0, 3)), "but it is 0 × 3"),
        (plot().dashed(), "`dashed` must be called after a series"),
    ];
    for (plot, expected) in cases {
        let message = error(plot);
        assert!(message.contains(expected), "{message}");
    }
    assert!(line().draw(" ").unwrap_err().to_string().contains("alt text"));
    assert!(
        Panels::of([line()]).columns(0).draw("None.").unwrap_err().to_string().contains("columns")
    );
}

#[test]
fn thinning_keeps_a_spike_among_a_million_points() {
    let mut rng = seeded(2);
    let mut noise = |i| if i == 314_159 { 0.9 } else { rng.random_range(0.2..0.4) };
    let points: Vec<_> = (0..1_000_000).map(|i| (f64::from(i) / 1e6, noise(i))).collect();
    let line = svg(unit_square().line("", &points));
    let cloud = svg(unit_square().points("", &points));
    let cut = svg(unit_square().y_range(0.3..=0.9).line("", &points));
    assert!(blue_lines(&line).concat().iter().any(|&point| near(point, [0.314, 0.9])));
    assert!(blue_dots(&cloud).iter().any(|&point| near(point, [0.314, 0.9])));
    assert!(blue_lines(&cut).concat().iter().any(|&point| near(point, [0.314, 1.0])));
    assert!([line, cloud, cut].iter().all(|svg| svg.len() < 110_000));
}

#[test]
fn a_tangled_path_still_covers_its_ground() {
    let mut rng = seeded(4);
    let mut path: Vec<_> =
        (0..50_000).map(|_| (rng.random_range(0.2..0.6), rng.random_range(0.2..0.6))).collect();
    path[27_182] = (0.9, 0.8);
    let svg = svg(unit_square().line("", path));
    let vertices = blue_lines(&svg).concat();
    assert!(svg.len() < 110_000 && vertices.iter().any(|&point| near(point, [0.9, 0.8])));
    for patch in (0..64).map(|k| [k % 8, k / 8].map(|i| 0.225 + 0.05 * f64::from(i))) {
        let inside = |p: &[f64; 2]| (p[0] - patch[0]).abs().max((p[1] - patch[1]).abs()) < 0.025;
        assert!(vertices.iter().any(inside), "nothing near {patch:?}");
    }
}

#[test]
fn a_simplified_curve_stays_within_a_fraction_of_a_pixel() {
    let wave = |x: f64| 0.5 + 0.4 * (9.0 * x).sin();
    let line = blue_lines(&svg(unit_square().curve("", 0..=1, wave))).concat();
    assert!(line.len() < 200);
    for pair in line.windows(2) {
        let [x, y] = [0, 1].map(|i| (pair[0][i] + pair[1][i]) / 2.0);
        assert!((y - wave(x)).abs() * 330.0 < 0.4, "at {x}");
    }
}

#[test]
fn equal_axes_keep_a_square_square() {
    let corner = plot().equal_axes().line("", [(0, 0), (1, 1)]).arrow("far", (0, 0), (7, 0));
    for plot in [corner.clone(), corner.clone().x_range(0..=2).y_range(0..=9), corner.height(80)] {
        let diagonal = &polylines(&svg(plot), BLUE)[0];
        let [across, up] = [0, 1].map(|i| (diagonal[1][i] - diagonal[0][i]).abs());
        assert!((across - up).abs() <= 1.0, "{across} by {up}");
    }
}

#[test]
fn a_boxplot_on_a_log_axis_has_its_parts_at_their_values() {
    let sample = [1.0, 10.0, 100.0, 1000.0, 1e4];
    let svg = svg(plot().log_x().x_range(1.0..=1e4).horizontal_boxplot("the name", &sample));
    let lines = blue_lines(&svg);
    assert!(near([lines[0][0][0], lines[0][2][0]], [0.25, 0.75]));
    assert!(near([lines[5][0][0], blue_dots(&svg)[0][0]], [0.5, 1.0]));
    assert_eq!(svg.matches(">the name<").count(), 1);
}

#[test]
fn the_vertical_axis_fits_the_visible_part() {
    let svg = svg(plot().x_range(0..=1).curve("", 0..=100, |x| x * x));
    assert!(blue_lines(&svg)[0].last().unwrap()[1] > 0.7);
}

#[test]
fn a_name_keeps_its_colour_across_panels() {
    let first = plot().line("a", [(0, 0), (1, 1)]).line("b", [(0, 1), (1, 0)]);
    let second = plot().line("b", [(0, 0), (1, 1)]);
    let figure = Panels::of([first, second]).draw("Two legends.").unwrap();
    assert_eq!([">x<", ">y<"].map(|label| figure.svg().matches(label).count()), [2, 1]);
    // Each line comes with the stroke of its legend.
    assert_eq!([BLUE, VERMILION].map(|ink| polylines(figure.svg(), ink).len()), [2, 4]);
}

#[test]
fn a_figure_saves_itself_only_as_svg() {
    let figure = plot().points("", [(0, 0)]).draw("A point.").unwrap();
    let folder = tempfile::tempdir().unwrap();
    figure.save(folder.path().join("point.svg")).unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("point.svg")).unwrap(), figure.svg());
    assert!(figure.save(folder.path().join("point.png")).is_err());
    assert!(
        figure
            .save(folder.path().join("no/point.svg"))
            .unwrap_err()
            .to_string()
            .contains("no/point.svg")
    );
    assert_eq!(figure.to_text(), "A point.");
}

#[test]
fn extreme_values_give_an_error_or_a_drawing_that_stays_on_the_page() {
    let pool = [
        0.0,
        1.0,
        -1.0,
        1.0 + 1e-12,
        7.5,
        1e-18,
        5e-324,
        1e-300,
        1e300,
        f64::MAX,
        f64::MIN,
        f64::INFINITY,
        f64::NAN,
    ];
    let mut rng = seeded(3);
    let mut drawn = 0;
    for case in 0..4000 {
        let [a, b, c, d, low, high] = [(); 6].map(|()| pool[rng.random_range(0..pool.len())]);
        let points = [(a, b), (c, d), (d, a)];
        let mut plot = match case % 12 {
            0 => plot().line("", points),
            1 => plot().steps("", points),
            2 => plot().bars("", points),
            3 => plot().band("", [(a, b, c), (d, c, a)]),
            4 => plot().histogram("", &[a, b, c], 3),
            5 => plot().boxplot("", &[a, b, c, c, d]),
            6 => plot().arrow("v", (a, b), (c, d)),
            7 => plot().labelled_points("", [("p", a, b), ("q", c, d)]),
            8 => plot().pointer("here", (a, b), (c, d)).horizontal("", a),
            9 => plot().polygon("", points),
            10 => plot().heat_map(&dmatrix![a, b; c, d]),
            _ => plot().curve("", a..=b, |x| c * x),
        };
        let settings = [Plot::log_x, Plot::log_y, Plot::equal_axes];
        plot = settings
            .iter()
            .fold(plot, |plot, set| if rng.random_bool(0.25) { set(plot) } else { plot });
        plot = match rng.random_range(0..6) {
            0 => plot.x_range(low..=high),
            1 => plot.y_range(low..=high),
            _ => plot,
        };
        let Ok(figure) = plot.clone().draw("A test.") else { continue };
        drawn += 1;
        let on_page = |p: &[f64; 2]| p.iter().all(|v| (1.0..7200.0).contains(v));
        assert!(polylines(figure.svg(), "<g").concat().iter().all(on_page), "{plot:?}");
        assert!(!["NaN", "inf", "214748364"].iter().any(|s| figure.svg().contains(s)), "{plot:?}");
    }
    assert!(drawn > 1000, "only {drawn} were drawn");
}

#[test]
fn equal_axes_that_would_pass_the_largest_number_are_refused() {
    let wide = plot().equal_axes().points("", [(0.0, 1.7e308), (1.5e308, 1.75e308)]);
    assert!(wide.draw("A test.").unwrap_err().to_string().contains("the range of an axis"));
}
