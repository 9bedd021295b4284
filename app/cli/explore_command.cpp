#include "app/cli/adapter_command.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/generate/outcome.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

constexpr double kUsualSecondsOfExploring = 60;

class ExploreCommand : public AdapterCommand {
public:
    Usage usage() override {
        constexpr auto kMost = std::numeric_limits<std::int64_t>::max();
        return withAdapterOptions(
            {"explore",
             "Test a real system with inputs that are chosen as it runs",
             "models/vending.efsm --adapter 'python3 vending_bridge.py' --time 30 -o failures.json",
             {modelArgument(modelPath_),
              {"--steps", "N",
               fmt::format("Stop after this many inputs; with neither this nor --time, after {} seconds",
                           kUsualSecondsOfExploring),
               [this](const std::string& text) { exploring_.steps = readWholeNumber(text, 1, kMost); }},
              {"--seed", "N", withDefault("The same seed sends the same inputs", "a fresh one"),
               [this](const std::string& text) {
                   seed_ = readWholeNumber(text, 0, std::numeric_limits<std::uint64_t>::max());
               }},
              wholeNumberOption("--max-failures", "Stop once failures of this many causes have been found",
                                exploring_.mostCauses, 1, kMostCauses)}});
    }

    ExitStatus runOn(const ModelFile& file) override {
        exploring_.run = options_;
        exploring_.seed = seed_ ? *seed_ : freshSeed();
        if (!seconds_ && !exploring_.steps) {
            seconds_ = kUsualSecondsOfExploring;
        }
        if (seconds_) {
            exploring_.longestSleep = longestSleepIn(*seconds_);
        }
        printWhileRunning(fmt::format("Exploring with seed {}", exploring_.seed));
        Exploration done;
        const bool isStopped =
            runInterruptibly(seconds_, [&](const std::stop_token& stop) {
                const ProgressBar bar;
                done = exploreSystem(file.machine(), exploring_, stop, [&](const Exploration& now) { show(now, bar); });
            }).cutShort;
        for (const FaultRecord& fault : done.faults) {
            printMessage(fmt::format("{}: warning: the model has a fault: {}", modelPath_, describe(fault)));
        }
        // To use up its time is how an exploration is meant to end.
        const std::string ending = isStopped && wasSignalled() ? earlyEnding() : "";
        return report({.results = done.results,
                       .faults = done.faults,
                       .exploration = &done,
                       .summary = fmt::format("{}{}{}\nTo repeat it: --seed {} --steps {}\n{}", summaryOf(done), ending,
                                              unfiredInWords(done), done.seed,
                                              std::max<std::int64_t>(done.coverage.steps, 1), verdictOf(done))});
    }

private:
    static constexpr int kMostCauses = 1000;

    void checkOptions() const override { checkAdapterOptions({modelPath_}); }

    static std::string unfiredInWords(const Exploration& done) {
        constexpr std::size_t kMostNames = 12;
        std::vector<std::string> names;
        for (const auto& [transition, count] : done.fired) {
            if (count == 0) {
                names.push_back(transition);
            }
        }
        const std::size_t more = names.size() - std::min(names.size(), kMostNames);
        names.resize(names.size() - more);
        return names.empty() ? ""
                             : "\nNot fired in a step that passed: " + printNames(names) +
                                   (more > 0 ? fmt::format(" and {} more", more) : "");
    }

    void show(const Exploration& now, const ProgressBar& bar) {
        for (; causesTold_ < now.causes.size(); ++causesTold_) {
            const Cause& cause = now.causes[causesTold_];
            bar.erase();
            printWhileRunning(fmt::format("failed  at input {}: {}", cause.foundAfter, cause.summary));
        }
        const double ofSteps =
            exploring_.steps ? static_cast<double>(now.coverage.steps) / static_cast<double>(*exploring_.steps) : 0;
        bar.show(std::clamp(seconds_ ? now.seconds / *seconds_ : 0, ofSteps, 1.0),
                 now.isShrinking ? "shrinking" : summaryOf(now));
    }

    ExploreOptions exploring_;
    std::optional<std::uint64_t> seed_;
    std::size_t causesTold_ = 0;
};

} // namespace

std::unique_ptr<Command> makeExploreCommand() {
    return std::make_unique<ExploreCommand>();
}

} // namespace pathfront::cli
