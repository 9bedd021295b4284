#include "core/generate/suites/suite_search.h"
#include "core/io/files.h"
#include "tests/core/formats/statechart/running.h"
#include "tests/support/suite.h"

#include <array>

namespace pathfront::testing {
namespace {

/// In ms: to fill, wash, spin, give up a pause, and sound again.
using WasherTimes = std::array<std::int64_t, 5>;

constexpr WasherTimes kRightTimes{30'000, 600'000, 180'000, 300'000, 120'000};

/// The machine of washer.puml as a programmer would write it, with a clock that only moves when it is told to.
class Washer {
public:
    explicit Washer(const WasherTimes& times) : times_(times) {}

    std::vector<std::string> take(const std::string& input, std::int64_t ms) {
        if (input == "power") {
            isOn_ ? switchOff() : switchOn();
        } else if (input == "wait") {
            pass(ms);
        } else if (isOn_) {
            runProgramme(input);
            isDoorOpen_ = input == "open" ? isDoorOpen_ || !isRunning() : isDoorOpen_ && input != "close";
            runAlarm(input);
        }
        return std::exchange(outputs_, {});
    }

private:
    enum class Phase { Idle, Paused, Fault, Fill, Wash, Drain, Spin };
    enum class Alarm { Quiet, Sounding, Muted };

    static constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

    bool isRunning() const { return phase_ >= Phase::Fill; }

    void give(bool condition, const char* output) {
        if (condition) {
            outputs_.emplace_back(output);
        }
    }

    void switchOn() {
        isOn_ = true;
        isDoorOpen_ = false;
        give(true, "lampOn");
    }

    void switchOff() {
        sound(Alarm::Quiet);
        go(Phase::Idle);
        give(true, "lampOff");
        isOn_ = false;
    }

    void go(Phase next) {
        const bool wasRunning = isRunning();
        give(phase_ == Phase::Fill, "valveClose");
        give(phase_ == Phase::Wash || phase_ == Phase::Spin, "motorOff");
        interrupted_ = wasRunning ? phase_ : interrupted_;
        phase_ = next;
        give(wasRunning != isRunning(), wasRunning ? "unlock" : "lock");
        give(next == Phase::Fill, "valveOpen");
        give(next == Phase::Wash || next == Phase::Spin, "motorOn");
        const std::map<Phase, int> timers{{Phase::Fill, 0}, {Phase::Wash, 1}, {Phase::Spin, 2}, {Phase::Paused, 3}};
        phaseEnds_ = timers.contains(next) ? now_ + times_.at(timers.at(next)) : kNever;
    }

    void sound(Alarm next) {
        give(alarm_ == Alarm::Sounding, "buzzerOff");
        give(next == Alarm::Sounding, "buzzerOn");
        alarm_ = next;
        muteEnds_ = next == Alarm::Muted ? now_ + times_[4] : kNever;
    }

    void runProgramme(const std::string& input) {
        if (input == "start" && isDoorOpen_) {
            give(phase_ == Phase::Idle, "beep");
        } else if (input == "start" && phase_ == Phase::Idle) {
            rinses_ = 0;
            go(Phase::Fill);
        } else if (input == "start" && phase_ == Phase::Paused) {
            go(interrupted_);
        } else if (input == "full" && phase_ == Phase::Fill) {
            go(Phase::Wash);
        } else if (input == "empty" && phase_ == Phase::Drain) {
            go(rinses_ < 2 ? Phase::Fill : Phase::Spin);
            rinses_ = std::min(rinses_ + 1, 2);
        } else if (input == "pause" && isRunning()) {
            go(Phase::Paused);
        } else if (input == "ack" && phase_ == Phase::Fault) {
            go(Phase::Idle);
        }
    }

    void runAlarm(const std::string& input) {
        if (input == "leak" && alarm_ == Alarm::Quiet) {
            sound(Alarm::Sounding);
        } else if (input == "mute" && alarm_ == Alarm::Sounding) {
            sound(Alarm::Muted);
        } else if (input == "ack" && alarm_ == Alarm::Muted) {
            sound(Alarm::Quiet);
        }
    }

    void pass(std::int64_t ms) {
        const std::int64_t end = now_ + ms;
        while ((now_ = std::min({phaseEnds_, muteEnds_, end})) == phaseEnds_ || now_ == muteEnds_) {
            if (now_ != phaseEnds_) {
                sound(Alarm::Sounding);
                continue;
            }
            const Phase ended = phase_;
            go(ended == Phase::Fill ? Phase::Fault : ended == Phase::Wash ? Phase::Drain : Phase::Idle);
            give(ended == Phase::Spin, "done");
        }
    }

    WasherTimes times_;
    std::int64_t now_ = 0;
    std::int64_t phaseEnds_ = kNever;
    std::int64_t muteEnds_ = kNever;
    bool isOn_ = false;
    bool isDoorOpen_ = false;
    Phase phase_ = Phase::Idle;
    Phase interrupted_ = Phase::Fill;
    Alarm alarm_ = Alarm::Quiet;
    int rinses_ = 0;
    std::vector<std::string> outputs_;
};

/// Judges by outputs alone.
bool washerPasses(const WasherTimes& times, const TestCase& test) {
    Washer washer(times);
    return std::ranges::all_of(test.trace.steps, [&](const Step& step) {
        const std::int64_t ms = step.arguments.empty() ? 0 : *step.arguments.front().value.as<std::int64_t>();
        return std::ranges::equal(washer.take(step.input, ms), step.outputs, {}, {}, &Output::name);
    });
}

} // namespace

class WasherTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void theDefaultSuiteTellsTheRightTimersFromAnyOther() {
        const RunningChart chart(
            readPlantUml(readFile(PATHFRONT_SOURCE_DIR "/tests/core/formats/statechart/washer.puml")));
        QCOMPARE(chart.model().declaredTransitions(), 20);
        const SuiteResult suite =
            SuiteSearch(machineOf(chart.text()), {.criterion = Criterion::Default, .threads = 1}).wait();
        QCOMPARE(suite.covered, suite.goals);
        const auto passes = [&](const WasherTimes& times) {
            return std::ranges::all_of(suite.tests, [&](const TestCase& test) { return washerPasses(times, test); });
        };
        QVERIFY(passes(kRightTimes));
        for (std::size_t timer = 0; timer < kRightTimes.size(); ++timer) {
            const std::int64_t right = kRightTimes.at(timer);
            for (const std::int64_t wrong : {right / 2, right - 1, right + 1, right * 2}) {
                WasherTimes times = kRightTimes;
                times.at(timer) = wrong;
                QVERIFY2(!passes(times), qPrintable(QStringLiteral("%1 ms for %2").arg(wrong).arg(right)));
            }
        }
    }
};

PATHFRONT_SUITE(WasherTest)

} // namespace pathfront::testing

#include "washer_test.moc"
