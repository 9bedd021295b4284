#include "tests/speed/program_cases.h"

#include "core/analysis/dependence/control_kind.h"
#include "core/formats/tests/export.h"
#include "core/generate/criterion.h"
#include "core/generate/fronts/front.h"

namespace pathfront::speed {
namespace {

class ProgramCaseList {
public:
    explicit ProgramCaseList(const Sample& sample) : sample_(sample) {
        cases.push_back({"start the window", {PATHFRONT_WORKBENCH, "-plugin", "quit_when_ready"}});
        add("start", {"--version"});
        addModelCases();
        addSearches();
        addTestCases();
    }

    std::vector<ProgramCase> cases;

private:
    void add(const QString& name, const QStringList& arguments) {
        cases.push_back({name, QStringList{PATHFRONT_CLI} + arguments});
    }

    void addModelCases() {
        add("check", {"check", Sample::kModel});
        add("check --deep", {"check", Sample::kModel, "--deep"});
        add("simulate", {"simulate", Sample::kModel, "--inputs", sample_.inputs()});
        for (const ModelFormat& format : modelFormats()) {
            const QString name = QString::fromStdString(format.name);
            if (format.read != nullptr) {
                add("import " + name, {"convert", Sample::fileIn(format), "/dev/stdout", "--to", "efsm"});
            }
        }
        for (const ModelFormat& format : modelFormats()) {
            const QString name = QString::fromStdString(format.name);
            if (format.write != nullptr) {
                add("write " + name, {"convert", Sample::kModel, "/dev/stdout", "--to", name});
            }
        }
        for (const auto& [kind, name] : kControlKindNames) {
            add(QStringLiteral("deps ") + name, {"deps", Sample::kModel, "--control", name, "--target", target_});
        }
    }

    void addSearches() {
        for (const auto& [algorithm, name] : kAlgorithmNames) {
            add(QStringLiteral("front ") + name, {"front", Sample::kModel, "--algorithm", name, "--target", target_,
                                                  "--evaluations", kEvaluations, "--runs", "1", "--json"});
        }
        for (const auto& [criterion, name] : criterionNames()) {
            add(QStringLiteral("suite ") + name.c_str(), {"suite", Sample::kModel, "--cover", name.c_str(), "--json"});
        }
        add("front --objective mutants",
            {"front", Sample::kModel, "--objective", "mutants", "--target", target_, "--json"});
        add("suite --budget", {"suite", Sample::kModel, "--budget", "1000", "--json"});
        add("suite --negative", {"suite", Sample::kModel, "--negative", "--json"});
        add("suite of a maze", {"suite", Sample::kMaze, "--json"});
        add("paths", {"paths", Sample::kModel});
        add("paths --length 12", {"paths", Sample::kModel, "--length", "12", "--seed", "1"});
        add("data", {"data", Sample::kModel, "--path", sample_.deepPath().join(u','), "--json"});
    }

    void addTestCases() {
        add("replay", {"suite", Sample::kModel, "--extend", Sample::kSuite, "--json"});
        add("mutate", {"mutate", Sample::kModel, Sample::kSuite, "--json"});
        add("run", {"run", Sample::kModel, Sample::kSuite, "--adapter", serveCommand()});
        for (const ExportFormat& format : exportFormats()) {
            add(QStringLiteral("export ") + format.name,
                {"export", Sample::kModel, Sample::kSuite, "--format", format.name});
        }
    }

    const Sample& sample_;
    QString target_ = sample_.deepPath().last();
};

} // namespace

std::vector<ProgramCase> programCases(const Sample& sample) {
    return ProgramCaseList(sample).cases;
}

QStringList suiteCommand() {
    return {PATHFRONT_CLI, "suite", Sample::kModel, "-o", Sample::kSuite};
}

QString serveCommand() {
    return QStringLiteral("exec '" PATHFRONT_CLI "' serve ") + Sample::kModel;
}

} // namespace pathfront::speed
