#pragma once

#include "app/cli/command.h"
#include "core/system/exploring/exploration.h"

#include <QString>

namespace pathfront::cli {

/// What the commands that test a real system share: their options, their reports and their exit status.
class AdapterCommand : public ModelCommand {
protected:
    struct Findings {
        std::span<const TestResult> results;
        const std::vector<FaultRecord>& faults;
        const Exploration* exploration = nullptr;
        bool cutShort = false;
        std::string summary; ///< the last lines of the text
    };

    /// The usage's options, followed by those that are shared.
    Usage withAdapterOptions(Usage usage);

    /// `sources` are the files that must not be written to.
    void checkAdapterOptions(const std::vector<std::string>& sources) const;

    /// Writes the files that were asked for, and prints the results. Throws InputError if the adapter did not start.
    ExitStatus report(const Findings& findings) const;

    /// A terminal that has hung up must not cost the results. Printing them later says what is wrong.
    void printWhileRunning(const std::string& line);

    RunOptions options_;
    std::optional<double> seconds_;

private:
    void save(const Findings& findings) const;

    std::optional<QString> junit_;
    std::optional<QString> kept_;
    bool json_ = false;
    bool hasLostOutput_ = false;
};

} // namespace pathfront::cli
