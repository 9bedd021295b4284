#pragma once

#include "core/engine/trace.h"
#include "core/generate/fronts/front.h"

// Tests as plain values with no tie to a machine: what a tests file holds.

namespace pathfront::inline generate {

/// A field of a tests file that this version does not know, kept so that saving does not lose it.
struct ForeignField {
    std::string pointer; ///< a JSON pointer from its owner, such as "/steps/2/delay"
    std::string json;
    bool operator==(const ForeignField&) const = default;
};

struct TestCase {
    std::string id; ///< given when the test is made; renaming and editing keep it
    std::string name;
    std::string goal;   ///< the name of the Goal that it was made for
    std::string note;   ///< the user's
    std::string target; ///< this and the next six belong to points of a front
    std::optional<double> f1;
    std::optional<double> f2;
    std::optional<std::int64_t> run;
    std::optional<std::int64_t> evaluation;
    std::string foundBy;   ///< see FoundBy
    bool shortest = false; ///< see FrontPoint::isShortest
    Trace trace;           ///< holds no fault
    std::vector<ForeignField> foreign;
    std::vector<std::string> tags; ///< the requirements that it checks

    bool operator==(const TestCase&) const = default;
};

/// A goal is blocked if no test can meet it as long as a model fault or a broken invariant stands in its way.
enum class GoalStatus { Covered, Infeasible, Blocked, Unknown };

inline constexpr std::array kGoalStatusNames = {
    std::pair{GoalStatus::Covered, "covered"}, std::pair{GoalStatus::Infeasible, "infeasible"},
    std::pair{GoalStatus::Blocked, "blocked"}, std::pair{GoalStatus::Unknown, "unknown"}};

enum class InvariantStatus { Proved, Broken, Unknown };

inline constexpr std::array kInvariantStatusNames = {std::pair{InvariantStatus::Proved, "proved"},
                                                     std::pair{InvariantStatus::Broken, "broken"},
                                                     std::pair{InvariantStatus::Unknown, "unknown"}};

struct InvariantVerdict {
    std::string name;
    InvariantStatus status = InvariantStatus::Unknown;
    bool operator==(const InvariantVerdict&) const = default;
};

/// A model fault or a broken invariant that has been witnessed.
struct FaultRecord {
    std::string message;             ///< "division by zero in t1"
    std::string transition;          ///< empty if none had fired
    std::string invariant;           ///< empty unless one is broken
    std::vector<std::string> inputs; ///< as `simulate` takes them; the last one causes it
    std::vector<ForeignField> foreign;
    bool operator==(const FaultRecord&) const = default;
};

struct Goal {
    std::string name;
    GoalStatus status = GoalStatus::Unknown;
    std::string reason;
    std::vector<ForeignField> foreign;
    std::string criterion;   ///< this and the next are set for a goal of a suite that is infeasible or blocked
    std::string fingerprint; ///< of the model on which that was proved
    bool operator==(const Goal&) const = default;
};

/// A mutant that no output of a suite shows.
struct MissedMutant {
    enum class Why {
        Open,
        Unseen,    ///< proved: no output can show it, although a state may
        Equivalent ///< proved: nothing can show it
    };

    std::string name;
    Why why = Why::Open;
    std::string reason;

    bool operator==(const MissedMutant&) const = default;
};

inline constexpr std::array kWhyMissedNames = {std::pair{MissedMutant::Why::Open, "unknown"},
                                               std::pair{MissedMutant::Why::Unseen, "unseen"},
                                               std::pair{MissedMutant::Why::Equivalent, "equivalent"}};

/// What a suite's outputs do to the model's mutants.
struct MutantTally {
    int caught = 0;
    std::vector<MissedMutant> missed;
    std::string fingerprint; ///< of the model

    int count(MissedMutant::Why why) const;
    /// Of those that outputs might catch; nothing if there are none.
    std::optional<double> share() const;

    bool operator==(const MutantTally&) const = default;
};

/// What a guarantee rests on, so that it can lapse. See complete/guarantee.h.
struct GuaranteeBasis {
    std::string fingerprint;        ///< of the model
    std::vector<std::string> tests; ///< a hash of each one's inputs

    bool operator==(const GuaranteeBasis&) const = default;
};

struct TestSuite {
    std::string model;     ///< the model's file
    std::string command;   ///< of the command line, which with `options` and `seed` makes these tests again
    Value::Record options; ///< named as on the command line, without the dashes
    std::optional<std::uint64_t> seed;
    bool cutShort = false; ///< the search was stopped early, so making it again may find more
    std::optional<std::int64_t> evaluations;
    std::optional<double> seconds; ///< left out of files, so that making one again gives the same bytes
    std::optional<std::vector<FaultRecord>> faults; ///< none if the file does not say
    std::vector<InvariantVerdict> invariants;
    std::string fingerprint; ///< of the model that the verdicts on invariants speak of
    std::vector<Goal> goals;
    std::vector<TestCase> tests;
    std::vector<ForeignField> foreign;
    std::optional<MutantTally> mutants;
    std::string guarantee; ///< of a complete suite, as a sentence
    GuaranteeBasis guaranteeBasis;

    bool operator==(const TestSuite&) const = default;
};

/// Depends on the goal and the inputs alone, so a test has the same id whichever search or computer finds it.
std::string stableId(std::string_view goal, const Trace& trace);

/// Takes a name that is free, with a number if need be.
std::string claimName(const std::string& wanted, std::set<std::string>& taken);

/// Replays a point of a front. The third point for t8 is named "t8-3".
TestCase testOf(const MachineRef& machine, const TargetFront& front, std::size_t point);

/// A search's options, seed, cost and one goal for each target, without tests: for a user's picks.
TestSuite suiteWithoutTests(const Machine& machine, std::string modelFile, const FrontOptions& options,
                            const FrontResult& result);
/// The same, with a test for every point.
TestSuite suiteOf(const MachineRef& machine, std::string modelFile, const FrontOptions& options,
                  const FrontResult& result);

} // namespace pathfront::inline generate
