#include "app/cli/command.h"
#include "app/cli/model_file.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/model/input_error.h"
#include "core/study/study_files.h"
#include "core/study/study_run.h"

#include <QFileInfo>
#include <fmt/format.h>

namespace pathfront::cli {
namespace {

class StudyCommand : public Command {
public:
    Usage usage() override {
        return {
            "study",
            "Rerun an experiment of the two papers",
            "fronts models/vending.efsm models/cashier.efsm --quick -o results",
            {choiceArgument("NAME", "Which experiment", options_.kind, kStudyNames),
             {"MODEL", "", "One or more models", [this](const std::string& path) { paths_.push_back(path); },
              Option::Count::Any},
             {"--algorithm", choicesText(namesIn(kAlgorithmNames)),
              "For fronts; may be repeated (default mgeo and guided)",
              [this](const std::string& text) { addAlgorithm(text); }, Option::Count::Any},
             flagOption("--quick", "The same design at a size that takes seconds", options_.quick),
             seedOption(options_.seed),
             threadsOption(threads_),
             timeOption(seconds_),
             {"-o,--output", "FOLDER", "Write runs.csv, summary.json, tables and figures there, and resume from there",
              [this](const std::string& text) { folder_ = QString::fromStdString(text); }},
             flagOption("--json", "Print the summary as JSON", json_)}};
    }

    ExitStatus run() override {
        if (!readModels()) {
            return ExitStatus::AnswerIsNo;
        }
        options_.algorithms = algorithms_.empty() ? options_.algorithms : algorithms_;
        const std::shared_ptr<const Study> study = makeStudy(options_);
        Measurements earlier;
        if (folder_) {
            prepareStudyFolder(*folder_);
            earlier = readProgress(*folder_, *study, modelTexts_);
        }
        if (!earlier.empty()) {
            printMessage(fmt::format("resuming with {} of {} parts done", earlier.size(), study->units()));
        }
        catchInterrupts();
        StudyRun run(study, std::move(earlier), threads_, seconds_);
        follow(run, *study);

        const Measurements measured = run.measurements();
        const StudyReport report = study->report(measured);
        if (folder_) {
            writeProgress(*folder_, *study, modelTexts_, measured);
            writeStudy(*folder_, *study, report, measured.size());
        }
        if (json_) {
            printLines(printSummary(*study, report, measured.size()));
        } else {
            std::ranges::for_each(report.tables, printTable);
        }
        const bool complete = measured.size() == study->units();
        printMessage(fmt::format("{} of {} parts done in {:.1f} s{}", measured.size(), study->units(),
                                 run.job().status().seconds,
                                 complete || !folder_ ? "" : "; the same command goes on from here"));
        if (!run.job().status().failure.empty()) {
            throw InputError("the study could not go on: " + run.job().status().failure);
        }
        return complete ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    void addAlgorithm(const std::string& text) {
        checkChoice(text, namesIn(kAlgorithmNames));
        const Algorithm algorithm = *valueIn(kAlgorithmNames, text);
        if (std::ranges::find(algorithms_, algorithm) == algorithms_.end()) {
            algorithms_.push_back(algorithm);
        }
    }

    bool readModels() {
        if (paths_.empty()) {
            throw InputError("give at least one MODEL; the paper's are " + printNames(papersModels(options_.kind)) +
                             " in the folder models");
        }
        bool sound = true;
        for (const std::string& path : paths_) {
            const ModelFile file(path);
            std::string name = QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString();
            name += indexOf(options_.models, name) ? fmt::format(" ({})", options_.models.size() + 1) : "";
            sound = !file.reportErrors() && sound;
            options_.models.push_back({std::move(name), file.machine()});
            modelTexts_ += file.syntax().text();
        }
        return sound;
    }

    // Progress is saved now and then, so that even a kill loses little.
    void follow(StudyRun& run, const Study& study) const {
        constexpr int kPollsBetweenSaves = 200;
        const ProgressBar bar;
        for (int poll = 1; !run.job().waitFor(std::chrono::milliseconds(50)); ++poll) {
            if (interrupted()) {
                run.job().stop();
            }
            bar.show(static_cast<double>(run.unitsDone()) / static_cast<double>(study.units()),
                     fmt::format("{} of {} parts", run.unitsDone(), study.units()));
            if (folder_ && poll % kPollsBetweenSaves == 0) {
                writeProgress(*folder_, study, modelTexts_, run.measurements());
            }
        }
    }

    static void printTable(const StudyTable& results) {
        std::vector<Table::Column> columns;
        columns.reserve(results.columns.size());
        for (const std::string& heading : results.columns) {
            columns.push_back(
                {heading, results.holdsNumbers(columns.size()) ? Table::Align::Right : Table::Align::Left});
        }
        Table table(columns);
        for (const auto& row : results.rows) {
            std::vector<std::string> cells;
            std::ranges::transform(row, std::back_inserter(cells), printEntry);
            table.addRow(std::move(cells));
        }
        printLine(results.title);
        table.print();
        printLine();
    }

    StudyOptions options_;
    std::vector<Algorithm> algorithms_;
    std::vector<std::string> paths_;
    std::string modelTexts_;
    int threads_ = 0;
    std::optional<double> seconds_;
    std::optional<QString> folder_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> makeStudyCommand() {
    return std::make_unique<StudyCommand>();
}

} // namespace pathfront::cli
