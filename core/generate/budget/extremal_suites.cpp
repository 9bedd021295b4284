#include "core/generate/budget/extremal_suites.h"

#include <cmath>

namespace pathfront::inline generate {

ExtremalSuites::ExtremalSuites(SuiteDraft& draft, std::span<const SuitePointRef> front,
                               std::span<const ScoredTestRef> donors, double tau)
    : draft_(draft), random_(draft.random()), front_(front), donors_(donors), selector_(tau) {}

void ExtremalSuites::search(std::int64_t until) {
    constexpr int kStepsOnATest = 4;
    const std::size_t point = random_.below(static_cast<int>(front_.size()));
    price_ = priceNear(point);
    draft_.load(front_[point]->tests);
    while (draft_.work() < until && !draft_.isStopped()) {
        openTest();
        for (int i = 0; i < kStepsOnATest && draft_.work() < until; ++i) {
            step(until);
        }
        closeTest();
    }
}

double ExtremalSuites::priceNear(std::size_t point) {
    const std::size_t reach = 2 + front_.size() / 16;
    const SuitePoint& below = *front_[point - std::min(point, reach)];
    const SuitePoint& above = *front_[std::min(point + reach, front_.size() - 1)];
    const double slope = (above.caught - below.caught + 1.0) / (above.inputs - below.inputs + 1);
    // The front can only grow at its upper end if long ways to one more mutant are sometimes worth it.
    const double spread = &above == front_.back().get() ? 5 : 1.5;
    return slope * std::exp2(0.5 - spread * random_.unit());
}

void ExtremalSuites::openTest() {
    const auto takeAny = [this] {
        const TestPrefix prefix = draft_.take(random_.below(static_cast<int>(draft_.tests().size())));
        return Inputs(prefix.inputs().begin(), prefix.inputs().end());
    };
    constexpr double kNew = 0.15;
    constexpr double kJoin = 0.15;
    constexpr double kDrop = 0.05;
    const bool isSingle = draft_.rules().meetsTarget != nullptr;
    if (draft_.tests().empty() || (!isSingle && random_.chance(kNew))) {
        const TestPrefix other = donor();
        setTest({other.inputs().begin(), other.inputs().end()});
        return;
    }
    setTest(takeAny());
    if (!draft_.tests().empty() && random_.chance(kJoin)) {
        // The second test is joined on where it first is in the state in which the first has ended.
        Inputs first = std::move(test_);
        const Configuration end = trail_.back();
        setTest(takeAny());
        const auto same = std::ranges::find(trail_, end.place, &Configuration::place);
        if (same != trail_.end()) {
            first.insert(first.end(), test_.begin() + (same - trail_.begin()), test_.end());
        }
        setTest(std::move(first));
    } else if (!draft_.tests().empty() && random_.chance(kDrop)) {
        takeAny();
    }
}

void ExtremalSuites::closeTest() {
    draft_.addLongest(draft_.score(std::move(test_)));
    if (!draft_.rules().meetsTarget) {
        draft_.dropSpares();
    }
    draft_.offer(FoundBy::Mutation);
}

void ExtremalSuites::setTest(Inputs inputs) {
    test_.clear();
    fired_.clear();
    Configuration at = *draft_.space().start;
    trail_.assign(1, at);
    for (Stimulus& stimulus : inputs) {
        if (length() < draft_.room() && draft_.send(at, stimulus)) {
            test_.push_back(std::move(stimulus));
            fired_.push_back(draft_.fired().empty() ? -1 : draft_.fired().front());
            trail_.push_back(at);
        }
    }
}

void ExtremalSuites::step(std::int64_t until) {
    constexpr int kSpecies = 12; // the length, and inputs drawn at random
    std::vector<Neighbour> neighbours(kSpecies);
    for (Neighbour& neighbour : neighbours) {
        neighbour.species = &neighbour == &neighbours.front() ? length() : random_.below(length() + 1);
    }
    std::ranges::sort(neighbours, {}, &Neighbour::species);

    std::vector<double> ranked;
    SuiteDraft::Progress progress = draft_.begin();
    int sent = 0;
    for (Neighbour& neighbour : neighbours) {
        draft_.advance(progress, std::span(test_).subspan(sent, neighbour.species - sent));
        sent = neighbour.species;
        neighbour.rest = mutate(neighbour.species);
        ranked.push_back(-evaluate(progress, neighbour));
        if (draft_.work() >= until) {
            break; // on a long test, one step could take many times the budget
        }
    }
    draft_.forget(progress);
    const int chosen =
        selector_.withRank(ranked, selector_.drawRank(static_cast<int>(ranked.size()), random_), random_);
    if (ranked[chosen] < HUGE_VAL) { // or else no beginning of it may be a test
        setTest(wholeOf(neighbours[chosen]));
    }
}

double ExtremalSuites::evaluate(const SuiteDraft::Progress& progress, Neighbour& neighbour) {
    neighbour.rest.resize(std::min<std::size_t>(neighbour.rest.size(), draft_.room() - neighbour.species));
    const int inputs = neighbour.species + static_cast<int>(neighbour.rest.size());
    std::vector<Kill> gains = progress.catches;
    std::ranges::copy(draft_.trial(progress, neighbour.rest), std::back_inserter(gains));
    const TestEnds ends =
        draft_.rules().meetsTarget || draft_.rules().endIn ? draft_.endsOf(wholeOf(neighbour)) : TestEnds();

    bool isAdmitted = false;
    double worth = -HUGE_VAL;
    int best = inputs;
    forEachUsefulPrefix(gains, ends, neighbour.species, inputs, [&](int length, int gain) {
        isAdmitted = isAdmitted || draft_.archive().admits(draft_.inputs() + length, draft_.caught() + gain);
        if (const double own = gain - price_ * length; own > worth) {
            worth = own;
            best = length;
        }
    });
    if (isAdmitted) {
        draft_.offerWith({draft_.score(wholeOf(neighbour)), inputs}, FoundBy::Mutation);
    }
    neighbour.rest.resize(best - neighbour.species);
    return worth;
}

Inputs ExtremalSuites::wholeOf(const Neighbour& neighbour) const {
    Inputs whole(test_.begin(), test_.begin() + neighbour.species);
    whole.insert(whole.end(), neighbour.rest.begin(), neighbour.rest.end());
    return whole;
}

Inputs ExtremalSuites::mutate(int species) {
    const Configuration& at = trail_[species];
    if (species == length()) {
        return bridged(species, random_.chance(0.5) ? draft_.walk(at, {3 << random_.below(3)}) : pieceOfDonor(at, 24),
                       species);
    }
    constexpr double kCut = 0.25;
    constexpr double kOtherValues = 0.4;
    constexpr double kOtherTail = 0.1;
    constexpr double kWalk = 0.3;
    if (random_.chance(kCut)) {
        return bridged(species, {}, species + 1);
    }
    if (!test_[species].arguments.cells.empty() && random_.chance(kOtherValues)) {
        return bridged(species, withOtherValues(species), species + 1);
    }
    if (random_.chance(kOtherTail)) {
        return bridged(species, pieceOfDonor(at, length() - species + 8), length());
    }
    const int steps = 1 + random_.below(1 << random_.below(4));
    return bridged(species, random_.chance(kWalk) ? draft_.walk(at, {steps}) : pieceOfDonor(at, steps + 1), species);
}

TestPrefix ExtremalSuites::donor() {
    if (!donors_.empty() && random_.chance(0.4)) {
        const ScoredTestRef& test = donors_[random_.below(static_cast<int>(donors_.size()))];
        return {test, static_cast<int>(test->inputs.size())};
    }
    const std::vector<TestPrefix>& tests = front_[random_.below(static_cast<int>(front_.size()))]->tests;
    return tests[random_.below(static_cast<int>(tests.size()))];
}

Inputs ExtremalSuites::pieceOfDonor(const Configuration& at, std::size_t longest) {
    const TestPrefix other = donor();
    const std::uint64_t here = hashOf(at.place);
    std::vector<std::size_t> starts;
    for (int i = 0; i < other.length; ++i) {
        if (other.test->places[i] == here) {
            starts.push_back(i);
        }
    }
    if (starts.empty()) {
        return draft_.walk(at, {static_cast<int>(longest)});
    }
    const std::span<const Stimulus> piece =
        other.inputs().subspan(starts[random_.below(static_cast<int>(starts.size()))]);
    return {piece.begin(), piece.begin() + static_cast<std::ptrdiff_t>(std::min(piece.size(), longest))};
}

Inputs ExtremalSuites::withOtherValues(int species) {
    constexpr int kTries = 6;
    const Stimulus& present = test_[species];
    Inputs other;
    for (int i = 0; i < kTries && (other.empty() || other.front().input != present.input || other.front() == present);
         ++i) {
        other = draft_.walk(trail_[species], {1, {present.input}, fired_[species]});
    }
    return other;
}

int ExtremalSuites::nextAt(const Locations& place, int from) const {
    return static_cast<int>(std::ranges::find(trail_.begin() + from, trail_.end(), place, &Configuration::place) -
                            trail_.begin());
}

Inputs ExtremalSuites::bridged(int species, std::span<const Stimulus> bridge, int from) {
    constexpr int kNear = 2;
    constexpr double kSkip = 0.3;
    Inputs rest;
    Configuration at = trail_[species];
    // The bridge is cut where it last lets the test go on from near where it left off, if it ever does.
    std::optional<std::pair<std::size_t, Configuration>> landing;
    for (const Stimulus& stimulus : bridge) {
        if (draft_.send(at, stimulus)) {
            rest.push_back(stimulus);
            if (from + kNear < length() && nextAt(at.place, from) <= from + kNear) {
                landing.emplace(rest.size(), at);
            }
        }
    }
    if (landing) {
        rest.resize(landing->first);
        at = std::move(landing->second);
    }
    int next = nextAt(at.place, from);
    while (next < length() && random_.chance(kSkip)) {
        next = nextAt(at.place, next + 1);
    }
    for (; next < length(); ++next) {
        // An input that did something and is now ignored would be wasted.
        if (Configuration after = at;
            draft_.send(after, test_[next]) && (fired_[next] < 0 || !draft_.fired().empty())) {
            rest.push_back(test_[next]);
            at = std::move(after);
        }
    }
    return rest;
}

} // namespace pathfront::inline generate
