"""The values that the default method was tuned by, and the limits on its cost.

Each has one meaning. Guards against rounding error stand beside the code that needs them.
`python -m benchmarks.ablation` shows what each step earns.
"""

# Judging the columns
ROWS_TO_JUDGE = 30  # with fewer, neither a column's ties to others nor a row's remoteness shows
MANY_LEVELS = 30  # distinct values; a column with fewer may be a rating or a code, not an amount
ROWS_PER_LEVEL = 10  # on average, before a column's counts can tell a code from a measurement
SMOOTHNESS = 0.7  # how alike the counts of adjacent values are in a rounded measurement
RELATED_P = 0.02  # the p-value up to which a column depends on another, and not by luck
WEAK_TIE = 0.1  # a code that shares less of its variance with any column is as good as unrelated
NO_CHANCE = 1e-9  # a p-value so small that the columns must have been made uncorrelated
WIDE_COLUMNS = 50  # more than these may be of one kind, as pixels, words or an embedding are
RANGE_RATIO = 10  # and they are, if none spans this many times the median range

# Scaling them
SKEWNESS = 1.0  # amounts that are more skewed than this are logged
TAIL_SHARE = 0.02  # of the values at each end, which may be wild and so set no scale
ROWS_TO_TRIM = 11  # with fewer, no value can be spared for that
FENCE_UNITS = 3  # a wild value's excess is logged in thirds of the span between the fences
FEWEST_COMPONENTS = 10  # fewer can hide clusters, so up to this many columns are kept as they are
MOST_COMPONENTS = 50  # an embedding may need one for each topic

# Rows that are repeated, far out or rare
DISTINCT_ROWS = 30  # with fewer, how often each is repeated is all that the table says
OUTLYING = 2.0  # an outlier's neighbourhood is at least this many times as wide as the others'
FENCE_RANGES = 2  # interquartile ranges; beyond them lies about 1% of a normal cloud
HANDFUL = 7  # so few rows beside many others are outliers, however close together
HANDFUL_PARTS = 10  # unless they are over a tenth of the table
RARE_GROUP = 30  # distinct rows that a far group needs for a sample to make room for it
RARE_GROUP_LINKS = 7  # neighbours that hold such a group together, yet seldom jump a gap
RARE_GROUP_TAKEN = 60  # of its rows; enough for a deep valley, and for resamples to keep it

# Measuring valleys. Depths are in standard deviations.
NEIGHBOURS = 10  # fewer fall apart, and more jump narrow gaps
FRAGMENT_SIZE = 5  # points; in a smaller group, most links lead outside
FEWEST_FRAGMENTS = 5  # that a tiny table has room for, at the price of smaller ones
CHANCE_DEPTH = 2.3  # valleys up to this deep are common in a single cloud
DEEP = 3.7  # and valleys this deep hardly ever occur there
SLACK = 0.45  # radii on each side of a boundary; with less, chance valleys deepen with the rows
FACING = 1.25  # points within this many gaps of the other group face it, linked or not
UNEVENNESS = 0.04  # squared: density may swing by a fifth without making a valley
DRIFT = 0.35  # and by more along a curve or band, though not within a round cluster
PEAK_WIDTH = 0.5  # of the valley's width, at least, so that a few close points are no peak
AXIS_WINDOW = 1.5  # standard deviations: round groups have wide valleys, so try no narrow ones
ROUNDNESS = 0.7  # a normal cloud has about 0.9, and an even patch 0.3

# Choosing. The score's weights are fitted, and stand in weights.toml.
SMALLEST_GROUP = 3  # rows; any two points look like a cluster
TOLERANCE = 0.3  # a candidate that another beats by this share on both objectives is not scored
LOOSE = 0.8  # a cut parts shapes if k-means has less than this share of its sum of squares
FEW_CLUSTERS = 12  # the small k: mixtures earn nothing beyond them, and every search tries them all
ELBOW_STEPS = 3  # that the elbow looks ahead, as a single step of k-means can stall by chance
OPTIMISM = (
    15  # two groups of m points in d columns look further apart than they are, by (d + 15) / m
)

# The rule of plain groups
PLAIN_SEPARATION = 4.3  # standard deviations; under 2% of a normal cloud lies across such a border
PLAIN_ROUNDNESS = 0.8  # nearly that of a normal cloud, so that no slice of a shape is plain
PLAIN_ROWS = 15  # fewer look far apart along some axis by chance
PLAIN_ROWS_PER_COLUMN = 6  # and each column is another axis to look along
PLAIN_LEAD = 1.5  # points over any coarser candidate, which is then no near tie

# Voting
RESAMPLE_PARTS = 10  # a resample lacks one: enough to shake a search, yet no group is lost
CONTENDER = 0.02  # of the first ballot; resamples look past every k that has this much
DECISIVE = 1.25  # standard errors; a leader so far ahead is seldom overtaken by more resamples
SWING = 0.3  # of two rivals' joint share; a lead commonly differs by so much between searches
FIRM = 0.8  # the share from which a k is called firm
NEAR_TIE = 1 / 3  # of the answer's share: a k with this much is named beside it

# Testing
ROWS_TO_TELL = 30  # with fewer, chance makes gaps so wide that few groups stand out from them
LANDSLIDE_SETS = 8  # references that show where the ratings of one cloud lie
LANDSLIDE_ROWS = 10  # one cloud of n rows leads them by x points under e⁻ˣ × 10 / n of the time
LANDSLIDE_ODDS = 10  # and under e⁻ˣ / 10 with any more than 100 rows: see benchmarks/landslides.py
LEAST_LANDSLIDE = 1.0  # points; smaller leads are too common for that rule to hold
REFERENCES = 199  # at most, by default: enough that a p-value near 0.05 is known to 0.015
BORDER_KS = 2, 3, 4, 6, 9  # few enough to be quick, and each near to any small k
TREE_WEIGHT = 0.25  # the tree's deepest valley varies far more by chance than a mean of five
CHANCE_GAP = 1.6  # a tree's longest edges often differ by this factor in one cloud
GAP_WEIGHT = 6  # three rows can show no deep valley, so a gap twice that wide counts as depth 4
EXACT = 1e-4  # the share of its variance that rounding to cents may leave a formula
TIGHT_LEVELS = 0.1  # a column with less of its variance within another's levels holds real groups
CURVE = 0.8  # neighbourhoods with this share of their variance in one direction lie on a curve
CURVE_NEIGHBOURS = 10, 20, 30, 40  # their sizes; the thicker a stroke, the more it takes to show
CURVE_PARTS = 10  # the last size that is tried is the first to reach a tenth of the rows

# Limits on cost, set by the time that they take. Raising one should never hurt the answer.
K_MAX = 60  # unless deep valleys or the best score call for more
HEADROOM = 1.25  # a search looks this many times as far as the last k that might win
SAMPLE_ROWS = 10_000  # leaves about 50 rows to a cluster with 0.5% of them
WIDE_SAMPLE_ROWS = 3_000  # in many columns, where finding neighbours takes nearly every pair
FIT_ROWS = 1_500  # that models are fitted to; Ward's clusters cost the square of this
RELATED_COLUMNS = 200  # that each column is checked against
TEST_ROWS = 400  # that are tested first; every reference set has as many
SAMPLE_ALPHA = 0.8  # the share of alpha that is spent on those rows, before all rows are tested
MOST_FRAGMENTS = 400  # a valley is measured for each
KMEANS_ROUNDS = 30  # at most; it stops once no point moves
EM_ROUNDS = 30  # at most; it stops once the shares have settled
COUNTS_AFTER = 2, 4, 6, 8, 12, 16, 20, 24  # resamples, at each of which the vote may end
