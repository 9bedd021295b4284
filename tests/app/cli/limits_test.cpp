#include "core/io/files.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QFile>

namespace pathfront::testing {
namespace {

/// The parts of a text whose middle is repeated, with `#` for the count so far and `$` for one more.
struct Oversized {
    const char* file;
    const char* head;
    const char* middle;
    int times;
    const char* tail;
    const char* refusal;
};

constexpr auto kLimitStart = "efsm 1\nstate A initial\nvar x: int\ninput go\n";
constexpr auto kTooManyElements = "more than 500000 states and transitions";

// In the order of docs/limits.md.
const std::vector<Oversized> kOversized = {
    {"states.efsm", "", "state S#\n", 500'001, "", ":500001:1: error: a model may have at most 500000 declarations"},
    {"transitions.efsm", "", "t#: A -> A\n", 500'001, "", "at most 500000 declarations"},
    {"words.efsm", "t: A -> A on go / ", "x=1;", 5'000'000, "", "at most 8000000 words and numbers"},
    {"brackets.efsm", "const c = ", "(", 100'000, "", "nested more than 100 deep"},
    {"blocks.efsm", "t: A -> A on go / ", "if (true) {", 100'000, "", "nested more than 100 deep"},
    {"types.efsm", "var y: int", "[1]", 1000, "", "nested more than 100 deep"},
    {"chain.efsm", "const c = 1", "+1", 100'000, "", "more than 1000 operators"},
    {"calls.efsm", "fun f0(): int = x\n", "fun f$(): int = f#() + f#()\n", 60, "", "more than 4000000 operations"},
    {"array.efsm", "var y: int[2000000000]", "", 0, "", "an array may hold at most 65536 values"},
    {"literal.efsm", "const c = [1", ",1", 1'000'000, "]", "an array may hold at most 65536 values"},
    {"variables.efsm", "", "var y#: int[60000]\n", 5000, "", "variables may hold at most 65536 values"},
    {"repeats.efsm", "fun f0(): int = x\n", "fun f$(): int = f#() + f#()\n", 16, "t: A -> A on go [f16() in {1, 2, 3}]",
     "more than 100000 operations"},
    {"inputs.efsm", "", "input i#(a: int[60000])\n", 20'000, "", "inputs may hold at most 4194304 values"},
    {"string.efsm", "const c = \"", "a", 5000, "\"", "at most 4096 characters"},
    {"problems.efsm", "", "?\n", 5000, "", "more problems from here on are not listed"},

    {"states.puml", "@startuml\n", "S# --> S$\n", 251'000, "@enduml", kTooManyElements},
    {"transitions.csv", "from,to\n", "A,A\n", 501'000, "", kTooManyElements},
    {"states.scxml", "<scxml>", "<state/>", 501'000, "</scxml>", kTooManyElements},
    {"transitions.scxml", "<scxml><state>", "<transition/>", 501'000, "</state></scxml>", kTooManyElements},
    {"states.graphml", "<graphml>", "<node/>", 501'000, "</graphml>", kTooManyElements},
    {"states.json", "{\"vertices\": [", "{},", 501'000, "{}]}", kTooManyElements},
    {"states.dot", "digraph {", "a# -> a$;", 251'000, "}", "more than 500000 nodes and edges"},
    {"elements.scxml", "<scxml>", "<a/>", 7'000'000, "</scxml>", "more than 2000000 elements"},
    {"elements.json", "{\"models\": [", "{},", 10'000'000, "{}]}", "more than 2000000 elements"},
    {"values.json", "{\"models\": [", "1,", 15'000'000, "1]}", "more than 5000000 values"},
    {"cells.csv", "from,to\n", ",,,,,,,,,,", 3'000'000, "", ":2: the table has more than 5000000 cells"},
    {"deep.puml", "@startuml\n", "state S# {\n", 10'000, "@enduml", ":102: blocks are nested more than 100 deep"},
    {"deep.mmd", "stateDiagram\n", "state S# {\n", 10'000, "", "nested more than 100 deep"},
    {"deep.scxml", "<scxml>", "<state>", 10'000, "", "nested more than 100 deep"},
    {"deep.graphml", "<graphml>", "<graph><node>", 10'000, "", "nested more than 100 deep"},
    {"deep.json", "{\"models\": ", "[", 100'000, "", "nested more than 200 deep"},

    {"inherited.scxml", "<scxml><state>", "<state id='S#'/><transition event='e#' target='S#'/>", 2000,
     "</state></scxml>", "with the exits and entries of each transition written out"},

    {"deep.tests", "", "[", 100'000, "", "nested more than 200 deep"},
};

std::string textOfOversized(const Oversized& input) {
    std::string text = QString(input.file).endsWith(u".efsm") ? kLimitStart : "";
    text += input.head;
    const std::string_view middle = input.middle;
    if (middle.find('#') == std::string_view::npos) {
        return text + QByteArray(input.middle).repeated(input.times).toStdString() + input.tail;
    }
    for (int i = 0; i < input.times; ++i) {
        text +=
            QString(input.middle).replace(u'#', QString::number(i)).replace(u'$', QString::number(i + 1)).toStdString();
    }
    return text + input.tail;
}

} // namespace

class CliLimitsTest : public QObject {
    Q_OBJECT

    static Outcome open(const QString& path) {
        const Outcome outcome =
            runCappedCli(path.endsWith(u".tests") ? QStringList{"export", vendingPath(), path, "--format", "csv"}
                                                  : QStringList{"check", path});
        QFile::remove(path);
        return outcome;
    }

private Q_SLOTS:

    void refusesWhatIsPastALimit_data() {
        QTest::addColumn<std::size_t>("row");
        for (std::size_t row = 0; row < kOversized.size(); ++row) {
            QTest::newRow(kOversized[row].file) << row;
        }
    }

    void refusesWhatIsPastALimit() {
        QFETCH(const std::size_t, row);
        const Oversized& input = kOversized[row];
        const QString path = scratchPath(input.file);
        writeFile(path, textOfOversized(input));
        const Outcome outcome = open(path);
        VERIFY_CONTAINS(outcome.out + outcome.err, input.refusal);
        VERIFY_CONTAINS(outcome.out + outcome.err, input.file);
        QCOMPARE(outcome.status, path.endsWith(u".efsm") ? 1 : 2);
    }

    void refusesALargeFileUnread() {
        for (const auto& [name, mebibytes] :
             {std::pair{"large.efsm", 64}, {"large.scxml", 64}, {"large.tests", 1024}}) {
            writeFile(scratchPath(name), "");
            QVERIFY(QFile::resize(scratchPath(name), (qint64{mebibytes} << 20) + 1));
            const Outcome outcome = open(scratchPath(name));
            VERIFY_CONTAINS(outcome.err,
                            QString("%1': it is larger than the limit of %2 MiB").arg(name).arg(mebibytes));
            QCOMPARE(outcome.status, 2);
        }
    }

    void refusesTooManyGoals() {
        const QString path = scratchPath("pairs.efsm");
        writeFile(path, textOfOversized({"pairs.efsm", "", "input i#\nt#: A -> A on i#\n", 1001, "", ""}));
        const Outcome outcome = runCappedCli({"suite", path, "--cover", "pairs"});
        VERIFY_CONTAINS(outcome.err, "more than 1000000 goals");
        QCOMPARE(outcome.status, 2);
    }
};

PATHFRONT_SUITE(CliLimitsTest)

} // namespace pathfront::testing

#include "limits_test.moc"
