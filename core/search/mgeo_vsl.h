#pragma once

#include "core/search/archive.h"
#include "core/search/ranking.h"
#include "core/search/species.h"

#include <concepts>
#include <optional>

// M-GEO_vsl is multi-objective generalised extremal optimisation with variable string length (Yano, Martins and de
// Sousa, GECCO 2011). It searches for a Pareto front over strings of values, called species. Each step makes one
// neighbour for each species, which is a copy of the string with that species changed. It offers them all to the
// archive, ranks them by one objective chosen at random, and moves to rank k with probability proportional to k^-tau. A
// step costs one evaluation for each species, and a run ends after MgeoSettings::evaluations, shared equally among its
// restarts.

namespace pathfront::inline search {

/// What M-GEO_vsl needs to know of a problem. `Objectives` is a std::array of doubles, all minimised. Every fixed
/// species must have at least two values.
template <typename P>
concept MgeoProblem =
    requires(P problem, typename P::Fixed value, SpeciesString<typename P::Fixed> string, Random random) {
        { problem.lengths() } -> std::convertible_to<IntRange>;
        { problem.variableDomain() } -> std::convertible_to<IntRange>;
        { problem.fixedCount() } -> std::convertible_to<int>;
        problem.drawFixed(0, value, random);
        { problem.evaluate(string) } -> std::same_as<typename P::Objectives>;
    };

/// Evaluates the first `objectives.size()` neighbours. A problem that can use what they share with their parent has a
/// member of this name, which must give the same answers as evaluate().
template <MgeoProblem Problem, typename Fixed = typename Problem::Fixed>
void evaluateNeighbours(Problem& problem, const SpeciesString<Fixed>& parent, const Mutations<Fixed>& mutations,
                        std::span<typename Problem::Objectives> objectives) {
    if constexpr (requires { problem.evaluateNeighbours(parent, mutations, objectives); }) {
        problem.evaluateNeighbours(parent, mutations, objectives);
    } else {
        for (int neighbour = 0; neighbour < std::ssize(objectives); ++neighbour) {
            objectives[neighbour] = problem.evaluate(mutations.neighbourOf(parent, neighbour));
        }
    }
}

struct MgeoSettings {
    std::int64_t evaluations = 1'000'000;
    int restarts = 100;
    double tau = 3.75;
};

/// A copy of a search goes on exactly as the original does.
template <MgeoProblem Problem>
class MgeoVsl {
public:
    using Fixed = typename Problem::Fixed;
    using Objectives = typename Problem::Objectives;
    using String = SpeciesString<Fixed>;

    struct Solution {
        String string;
        std::int64_t evaluation = 0; ///< the one that found it, from 1
    };

    /// What an observer sees of one step, just before the move.
    struct Iteration {
        const String& parent;
        const Mutations<Fixed>& mutations;
        std::span<const Objectives> objectives;
        std::span<const int> admitted; ///< the neighbours that the archive took
        int objective;                 ///< the one that ranks
        int rank;
        int chosen;
    };

    MgeoVsl(Problem problem, MgeoSettings settings, std::uint64_t seed)
        : problem_(std::move(problem)), settings_(settings), selector_(settings.tau) {
        begin(seed, {0, settings.restarts - 1});
    }

    /// Starts afresh, on some of a run's restarts. Each has a random stream of its own, so a run can be shared out.
    void begin(std::uint64_t seed, IntRange restarts) {
        seed_ = seed;
        nextRestart_ = restarts.low;
        evaluation_ = restartEnd_ = evaluationsBefore(restarts.low);
        end_ = evaluationsBefore(restarts.high + 1);
        archive_.clear();
    }

    /// Begins the next restart at a given string instead of a random one.
    void restartFrom(String string) {
        restart();
        current_ = std::move(string);
    }

    /// Changes which rank the next steps draw, but not the random numbers that they draw it with.
    void setTau(double tau) { selector_ = RankSelector(tau); }

    /// Whether the next step begins with a new random string.
    bool isRestartDue() const { return evaluation_ >= restartEnd_; }

    bool done() const { return evaluation_ >= end_; }

    void step() {
        step([](const Iteration&) {});
    }

    /// Mutates every species, and moves to one of the neighbours. The last step of a restart evaluates only as many as
    /// the budget allows. Must not be called once done().
    template <typename Observer>
    void step(Observer observe) {
        while (isRestartDue()) {
            restart();
        }
        stepWith(mutate(), std::nullopt, observe);
    }

    /// A step whose mutations, and perhaps its objective, are given rather than drawn. No restart may be due.
    template <typename Observer>
    void stepWith(const Mutations<Fixed> mutations, std::optional<int> givenObjective, Observer observe) {
        if (mutations.count() == 0) {
            archive_.offer(problem_.evaluate(current_), [&] { return Solution{current_, evaluation_ + 1}; });
            evaluation_ = restartEnd_;
            return;
        }
        const int count = static_cast<int>(std::min<std::int64_t>(mutations.count(), restartEnd_ - evaluation_));
        const std::span objectives = firstOf(objectives_, count);
        const std::span ranked = firstOf(ranked_, count);
        evaluateNeighbours(problem_, current_, mutations, objectives);

        admitted_.clear();
        const int objective = givenObjective ? *givenObjective : random_.below(std::tuple_size_v<Objectives>);
        for (int i = 0; i < count; ++i) {
            archive_.offer(objectives[i], [&] {
                admitted_.push_back(i);
                return Solution{mutations.neighbourOf(current_, i), evaluation_ + i + 1};
            });
            ranked[i] = objectives[i][objective];
        }
        evaluation_ += count;
        const int rank = selector_.drawRank(count, random_);
        const int chosen = selector_.withRank(ranked, rank, random_);
        observe(Iteration{current_, mutations, objectives, admitted_, objective, rank, chosen});
        mutations.apply(chosen, current_);
    }

    const Archive<Objectives, Solution>& archive() const { return archive_; }

    /// How far into its run the search is, in evaluations.
    std::int64_t evaluation() const { return evaluation_; }

    Problem& problem() { return problem_; }

private:
    template <typename T>
    static std::span<T> firstOf(std::vector<T>& buffer, std::size_t count) {
        buffer.resize(std::max(buffer.size(), count));
        return {buffer.data(), count};
    }

    std::int64_t evaluationsBefore(int restart) const { return settings_.evaluations * restart / settings_.restarts; }

    void restart() {
        random_ = Random(Random::derive(seed_, nextRestart_));
        restartEnd_ = evaluationsBefore(++nextRestart_);
        const IntRange lengths = problem_.lengths();
        const IntRange domain = problem_.variableDomain();
        current_.variable.resize(random_.between(lengths.low, lengths.high));
        random_.fill(current_.variable, domain.low, domain.count());
        current_.fixed.resize(problem_.fixedCount());
        for (int i = 0; i < std::ssize(current_.fixed); ++i) {
            problem_.drawFixed(i, current_.fixed[i], random_);
        }
    }

    // Drawing from one value fewer, and stepping over the present one, gives each of the others the same chance.
    Mutations<Fixed> mutate() {
        const IntRange lengths = problem_.lengths();
        const IntRange domain = problem_.variableDomain();
        const int length = static_cast<int>(current_.variable.size());
        Mutations<Fixed> mutations{.hasLength = lengths.count() > 1};
        if (mutations.hasLength) {
            mutations.length = lengths.low + random_.below(lengths.count() - 1);
            mutations.length += mutations.length >= length ? 1 : 0;
            const std::span appended = firstOf(appended_, std::max(mutations.length - length, 0));
            random_.fill(appended, domain.low, domain.count());
            mutations.appended = appended;
        }
        if (domain.count() > 1) {
            const std::span others = firstOf(otherVariable_, length);
            random_.fill(others, domain.low, domain.count() - 1);
            for (int i = 0; i < length; ++i) {
                others[i] += others[i] >= current_.variable[i] ? 1 : 0;
            }
            mutations.variable = others;
        }
        otherFixed_.resize(current_.fixed.size());
        for (int i = 0; i < std::ssize(otherFixed_); ++i) {
            do {
                problem_.drawFixed(i, otherFixed_[i], random_);
            } while (otherFixed_[i] == current_.fixed[i]);
        }
        mutations.fixed = otherFixed_;
        return mutations;
    }

    Problem problem_;
    MgeoSettings settings_;
    RankSelector selector_;
    std::uint64_t seed_ = 0;
    Random random_;
    int nextRestart_ = 0;
    std::int64_t evaluation_ = 0;
    std::int64_t restartEnd_ = 0;
    std::int64_t end_ = 0;
    String current_;
    Archive<Objectives, Solution> archive_;

    // Kept between steps only to spare allocations.
    std::vector<int> appended_;
    std::vector<int> admitted_;
    std::vector<int> otherVariable_;
    std::vector<Fixed> otherFixed_;
    std::vector<Objectives> objectives_;
    std::vector<double> ranked_;
};

} // namespace pathfront::inline search
