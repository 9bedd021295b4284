#pragma once

#include "core/generate/test_case.h"
#include "core/search/random.h"
#include "tests/app/verdicts/exhaustive.h"
#include "tests/app/verdicts/in_process.h"
#include "tests/app/verdicts/referee.h"

#include <map>

namespace pathfront::testing {

/// Runs every command on one random model, and holds each answer against exhaustive exploration.
class Trial {
public:
    /// How often each answer was given and checked, such as "blocked" or "dead end".
    using Tally = std::map<std::string, int>;

    Trial(std::uint64_t seed, bool isChart, const InProcessCli& cli, Tally& tally);

    /// Throws at the first wrong answer, with the command and the model.
    void run();

private:
    InProcessCli::Result call(const std::string& command, std::vector<std::string> arguments);
    void expect(bool holds, const std::string& what) const;

    void checkFaults(const TestSuite& suite) const;
    void checkTests(const TestSuite& suite) const;
    void checkGoal(const Goal& goal, bool met, bool metPastInvariants, const TestSuite& suite);
    void checkGoals(std::span<const Goal> goals, const InstrumentedModel& instrumented, const TestSuite& suite);

    void checkWaits();
    void checkSuite(Criterion criterion, bool negative);
    void checkMutants();
    void checkDeepCheck();
    void checkDeadEnds();
    void checkFronts(Algorithm algorithm);
    void checkOwnGoals(const TestSuite& suite);
    void checkFrontsOfGoals(Algorithm algorithm);
    void checkData();
    void checkPaths();
    void checkTestsFile();
    void checkRepair();
    void checkConversions();

    std::uint64_t seed_;
    const InProcessCli& cli_;
    Tally& tally_;
    Random random_;
    std::string text_;
    MachineRef machine_; ///< without the wide input's other values, which all do the same
    MachineRef given_;   ///< as the commands read it
    Exploration all_;
    std::optional<Referee> referee_;
    std::string command_; ///< the last one, for messages
};

} // namespace pathfront::testing
