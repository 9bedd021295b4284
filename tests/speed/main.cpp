#include "core/io/files.h"
#include "tests/speed/program_cases.h"
#include "tests/speed/speed_table.h"
#include "tests/speed/timed_window.h"
#include "tests/speed/window_cases.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <fmt/format.h>

#include <iostream>
#include <sstream>

// Everything that is timed runs in another process, so that it can be capped and its memory is its own. For the window,
// that is this program again, with --part.

namespace pathfront::speed {
namespace {

constexpr double kPartSeconds = 120;

class SpeedRun {
public:
    explicit SpeedRun(const QCommandLineParser& options)
        : seed_(options.value("seed").toULongLong()), states_(std::max(options.value("states").toInt(), 4)),
          capSeconds_(std::max(options.value("cap").toDouble(), 0.1)), only_(options.value("only")),
          windowCases_(windowCases()), table_(capSeconds_) {
        std::erase_if(windowCases_, [this](const WindowCase& each) { return !("gui " + each.name).contains(only_); });
    }

    int runAll(const QDir& folder) {
        std::cout << "Seed " << seed_ << '.' << '\n' << std::flush;
        for (const int scale : kScales) {
            const Sample sample(folder.absoluteFilePath(QString::number(scale)), scale * states_, seed_);
            prepare(sample);
            timePrograms(sample);
            timeWindow(sample);
        }
        std::cout << '\n' << table_.text() << clockTimes_;
        return table_.hasFailures() ? 1 : 0;
    }

    /// `part` is "models", or the number of the first case in the window.
    void runPart(const QString& part) const {
        const Sample sample(QDir::currentPath(), states_, seed_);
        if (part == u"models") {
            sample.writeModels();
            return;
        }
        TimedWindow bench(sample, capSeconds_);
        for (const WindowCase& each : std::span(windowCases_).subspan(part.toUInt())) {
            const Timing timing = each.run(bench);
            std::cout << timing.processorMs << ' ' << timing.stallMs << ' ' << timing.job << '\n' << std::flush;
        }
    }

private:
    Timing startPart(const Sample& sample, const QString& part) const {
        return timeProgram({QCoreApplication::applicationFilePath(), "--part", part, "--seed", QString::number(seed_),
                            "--states", QString::number(sample.states()), "--cap", QString::number(capSeconds_),
                            "--only", only_.pattern()},
                           sample.path(), kPartSeconds);
    }

    void prepare(const Sample& sample) const {
        QDir().mkpath(sample.path());
        if (startPart(sample, "models").end != Timing::End::Done ||
            timeProgram(suiteCommand(), sample.path(), kPartSeconds).end != Timing::End::Done) {
            throw std::runtime_error("the sample could not be made: " + readFile(sample.path("stderr")));
        }
        const std::string suite = readFile(sample.path(Sample::kSuite), std::numeric_limits<int>::max());
        std::cout << fmt::format("{}×: {} states, {} transitions, and a suite of {} steps.", sample.states() / states_,
                                 sample.states(), sample.transitions(),
                                 QByteArray::fromRawData(suite.data(), std::ssize(suite)).count("{\"input\":"))
                  << '\n'
                  << std::flush;
    }

    void record(const Sample& sample, const QString& name, SpeedTable::Side side, const Timing& timing) {
        if (timing.end == Timing::End::Failed) {
            std::cerr << name.toStdString() << " failed: " << readFile(sample.path("stderr")) << '\n';
        }
        table_.add(name, side, timing);
    }

    void timePrograms(const Sample& sample) {
        constexpr double kBriefMs = 200;
        constexpr int kTriesIfBrief = 3;
        for (const auto& [name, command] : programCases(sample)) {
            const bool isStart = name.startsWith(u"start");
            if (!("cli " + name).contains(only_) || (isStart && sample.states() > states_)) {
                continue;
            }
            Timing best = timeProgram(command, sample.path(), capSeconds_);
            for (int i = 1; i < kTriesIfBrief && best.end == Timing::End::Done && best.processorMs < kBriefMs; ++i) {
                const Timing again = timeProgram(command, sample.path(), capSeconds_);
                best = again.end != Timing::End::Done || again.clockMs < best.clockMs ? again : best;
            }
            best.job = sample.bytesOf(command.filter(QRegularExpression(R"(^\w+\.\w+$)")) << "stdout");
            record(sample, name, SpeedTable::Side::Program, best);
            if (sample.states() == states_ && (isStart || name == u"check")) {
                clockTimes_ += fmt::format("\nBy the clock, {}: {:.0f} ms.\n", name.toStdString(), best.clockMs);
            }
        }
    }

    // A case that is capped or fails takes its process with it, and another goes on from the next.
    void timeWindow(const Sample& sample) {
        for (std::size_t next = 0; next < windowCases_.size();) {
            const Timing::End end = startPart(sample, QString::number(next)).end;
            std::istringstream lines(readFile(sample.path("stdout")));
            for (Timing done{.end = Timing::End::Done}; lines >> done.processorMs >> done.stallMs >> done.job;) {
                record(sample, windowCases_.at(next++).name, SpeedTable::Side::Window, done);
            }
            if (next < windowCases_.size()) {
                record(sample, windowCases_[next++].name, SpeedTable::Side::Window,
                       {.end = end == Timing::End::Capped ? end : Timing::End::Failed});
            }
        }
    }

    std::uint64_t seed_;
    int states_;
    double capSeconds_;
    QRegularExpression only_;
    std::vector<WindowCase> windowCases_;
    SpeedTable table_;
    std::string clockTimes_;
};

void declareOptions(QCommandLineParser& options) {
    options.setApplicationDescription("Times every feature on generated models of three sizes.");
    options.addHelpOption();
    options.addOptions({{"seed", "Of the models; a fresh one by default.", "N",
                         QString::number(QRandomGenerator::global()->generate())},
                        {"states", "Of the smallest model; 10 by default.", "N", "10"},
                        {"cap", "The processor time that a case may take; 4 by default.", "seconds", "4"},
                        {"only", "The cases that match, such as 'cli suite' or 'gui (save|reload)'.", "regex"},
                        {"keep", "Leaves the models and suites in this folder.", "folder"}});
    QCommandLineOption part("part", {}, "part");
    part.setFlags(QCommandLineOption::HiddenFromHelp);
    options.addOption(part);
}

/// Keeps the programs that are started off the screen, and away from the user's settings and recovery files.
void isolate(const QTemporaryDir& scratch) {
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "TMPDIR"}) {
        qputenv(name, QFile::encodeName(scratch.path()));
    }
    qputenv("QT_PLUGIN_PATH", QFile::encodeName(QCoreApplication::applicationDirPath()));
}

} // namespace
} // namespace pathfront::speed

int main(int argc, char* argv[]) {
    using namespace pathfront::speed;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("pathfront"));
    QCommandLineParser options;
    declareOptions(options);
    options.process(application);
    try {
        SpeedRun run(options);
        if (options.isSet("part")) {
            run.runPart(options.value("part"));
            return 0;
        }
        const QTemporaryDir scratch;
        isolate(scratch);
        return run.runAll(options.isSet("keep") ? options.value("keep") : scratch.path());
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
