#include "tests/speed/sample.h"

#include "core/analysis/compile_result.h"
#include "core/io/files.h"
#include "tests/support/model_maker.h"

#include <fmt/format.h>

namespace pathfront::speed {
namespace {

constexpr int kPorts = 3;

std::string hardGuard(Random& random, int retries) {
    const int k = 1 + random.below(50'000);
    if (retries > 0) {
        return fmt::format("tries == {} && y == {}", retries, k);
    }
    const std::array guards = {fmt::format("x == key + {}", k), fmt::format("y == serial && x >= {}", 900 * k),
                               fmt::format("x == {} * y + 3 && y > 50", k),
                               fmt::format("x % 50021 == {} && x > key", k)};
    return guards.at(random.below(guards.size()));
}

} // namespace

Sample::Sample(const QString& folder, int states, std::uint64_t seed) : folder_(folder), states_(states), seed_(seed) {
    Random random(seed);
    arrows_.push_back({"connect", 0, 1, "greet", "x > 500", "key = x; serial = x % 65536; tries = 0"});
    std::vector<QStringList> ways{{}, {"connect"}};
    std::vector<int> children(states);
    for (int state = 2; state < states; ++state) {
        int parent = state - 1 - random.below(random.chance(0.5) ? std::min(state - 1, 4) : state - 1);
        while (children[parent] == kPorts) {
            ++parent;
        }
        const std::string port = fmt::format("port{}", children[parent]++);
        const int retries = random.chance(0.2) ? 1 + random.below(9) : 0;
        const std::string guard = hardGuard(random, retries);
        arrows_.push_back({fmt::format("accept{}", state), parent, state, port, guard,
                           "serial = (serial + y + 1) % 65536; tries = 0", "accepted(serial)"});
        ways.push_back(ways[parent] + QStringList(retries, QStringLiteral("retry%1").arg(parent)) +
                       QStringList{QString::fromStdString(arrows_.back().name)});
        arrows_.push_back({fmt::format("reject{}", state), parent, parent, port, "!(" + guard + ")", "", "rejected"});
    }
    for (int state = 1; state < states; ++state) {
        arrows_.push_back({fmt::format("retry{}", state), state, state, "retry", "tries < 10", "tries = tries + 1"});
        arrows_.push_back({fmt::format("quit{}", state), state, 0, "quit"});
        if (state % 10 == 3) {
            arrows_.push_back(
                {fmt::format("dead{}", state), state, 0, "greet", random.chance(0.5) ? "tries > 10" : "key < 500"});
        }
    }
    deepPath_ = *std::ranges::max_element(ways, {}, &QStringList::size);
}

std::string Sample::chart() const {
    constexpr int kInRegion = 10;
    constexpr int kInState = 30;
    std::string states;
    std::string transitions;
    for (int i = 0; i < states_; ++i) {
        const int first = i - i % kInRegion;
        const bool isLast = i + 1 == states_;
        states += i % kInState == 0 ? fmt::format("state P{}{} {{\n", i, i == 0 ? " initial" : "") : "";
        states += i == first ? fmt::format("region R{0} {{\nstate S{0} initial\n", i) : fmt::format("state S{}\n", i);
        states += isLast || (i + 1) % kInRegion == 0 ? "}\n" : "";
        states += isLast || (i + 1) % kInState == 0 ? "}\n" : "";
        transitions += fmt::format("next{0}: S{0} -> S{1} on next\nretry{0}: S{0} -> S{0} on retry\nback{0}: S{0} -> "
                                   "S{2} on back\nskip{0}: S{0} -> S{3} on skip\n",
                                   i, isLast || (i + 1) % kInRegion == 0 ? first : i + 1, std::max(i - 2, first),
                                   i == first ? (i + kInState) % states_ : first + i % kInRegion / 2);
    }
    return "efsm 1\ninput next\ninput retry\ninput back\ninput skip\n" + states + transitions;
}

std::string Sample::efsm() const {
    std::string text = "efsm 1\nvar key: int\nvar serial: int\nvar tries: int\ninput greet(x: int in 0..2000000000)\n"
                       "input retry\ninput quit\noutput accepted(serial: int)\noutput rejected\n";
    for (int port = 0; port < kPorts; ++port) {
        text += fmt::format("input port{}(x: int in 0..4000000000, y: int in 0..65535)\n", port);
    }
    for (int state = 0; state < states_; ++state) {
        text += fmt::format("state S{}{}\n", state, state == 0 ? " initial" : "");
    }
    for (const Arrow& arrow : arrows_) {
        const std::string action =
            arrow.action + (arrow.output.empty() ? "" : (arrow.action.empty() ? "emit " : "; emit ") + arrow.output);
        text += fmt::format("{0}: S{1} -> S{2} on {3}{4}{5} @REQ-{2} @from:{3}{6}\n", arrow.name, arrow.from, arrow.to,
                            arrow.input, arrow.guard == "true" ? "" : " [" + arrow.guard + "]",
                            action.empty() ? "" : " / " + action, arrow.from / 4);
    }
    return text;
}

std::string Sample::graphMl() const {
    std::string text = R"(<graphml><key id="l" attr.name="label" attr.type="string"/><graph edgedefault="directed">)";
    for (int state = 0; state < states_; ++state) {
        text += fmt::format("\n<node id='S{0}'><data key='l'>S{0}</data></node>", state);
    }
    for (const Arrow& arrow : arrows_) {
        text += fmt::format("\n<edge source='S{}' target='S{}'><data key='l'><![CDATA[{} [{}] / {};]]></data></edge>",
                            arrow.from, arrow.to, arrow.input, arrow.guard, arrow.action);
    }
    return text + "\n</graph></graphml>\n";
}

std::string Sample::slim() const {
    std::string text;
    for (const Arrow& arrow : arrows_) {
        text += fmt::format("Transition:\nname={}\nsrc=S{}\ntgt=S{}\nevent={}(x, y)\ncond={}\naction={}\n", arrow.name,
                            arrow.from, arrow.to, arrow.input, arrow.guard, arrow.action);
    }
    return text;
}

void Sample::writeModels() const {
    QDir().mkpath(path());
    const SyntaxTree syntax(efsm());
    writeFile(path(kModel), syntax.text());
    writeFile(path(kMaze), testing::makeMaze(1 + states_ / 4, seed_));
    writeFile(path(fileIn(*formatNamed("graphml"))), graphMl());
    writeFile(path(fileIn(*formatNamed("slim"))), slim());
    const CompileResult checked = compileAndCheck(syntax);
    for (const ModelFormat& format : modelFormats()) {
        if (format.read != nullptr && format.write != nullptr) {
            writeFile(path(fileIn(format)), format.write(syntax, *checked.model).text);
        }
    }
}

QString Sample::fileIn(const ModelFormat& format) {
    return "foreign." + format.extensions.first();
}

double Sample::bytesOf(const QStringList& files) const {
    double bytes = 0;
    for (const QString& file : files) {
        bytes += static_cast<double>(QFileInfo(path(file)).size());
    }
    return bytes;
}

QString Sample::inputs() const {
    return QStringLiteral("greet(999) retry quit ").repeated(states_);
}

} // namespace pathfront::speed
