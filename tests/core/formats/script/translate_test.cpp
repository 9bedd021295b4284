#include "core/engine/stimuli.h"
#include "core/formats/import/label.h"
#include "core/formats/script/build_model.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

#include <random>

using namespace pathfront;
using namespace pathfront::testing;

namespace {

// Each line is `AB label`, from state A to B, or only a label for a loop on A. A line `! code` runs at the start.
Chart chartOfLabels(const QString& lines) {
    Chart chart{.states = {{.name = "A"}, {.name = "B"}, {.name = "C"}}};
    int number = 0;
    for (const QString& line : lines.split('\n')) {
        ++number;
        if (line.startsWith("! ")) {
            chart.initialActions.push_back({.text = line.mid(2).toStdString(), .line = number});
            continue;
        }
        const bool moves = line.contains(QRegularExpression("^[ABC]{2}( |$)"));
        ChartTransition transition{.source = moves ? line[0].unicode() - 'A' : 0,
                                   .targets = {moves ? line[1].unicode() - 'A' : 0},
                                   .line = number};
        applyLabel(parseLabel(line.mid(moves ? 2 : 0).toStdString()), transition);
        chart.transitions.push_back(transition);
    }
    return chart;
}

QString modelTextOf(const Chart& chart) {
    return QString::fromStdString(buildModel(chart).text);
}

QString stateAfterInputs(const Chart& chart, const std::string& inputs) {
    const MachineRef machine = machineOf(buildModel(chart).text);
    const Trace trace = traceOf(machine, parseStimuli(*machine, inputs));
    return QString::fromStdString(trace.steps.empty() ? trace.start.state : trace.steps.back().state);
}

} // namespace

class TranslateTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void readsLabels() {
        const TransitionLabel label = parseLabel("pay(n: int in 1..9, String s) [a[0] == \"]/\"] / x = n / 2");
        QCOMPARE(label.event, "pay");
        QCOMPARE(label.parameters.at(0).type, "int in 1..9");
        QCOMPARE(label.parameters.at(1).name, "s");
        QCOMPARE(label.guard, "a[0] == \"]/\"");
        QCOMPARE(label.action, "x = n / 2");
        QCOMPARE(parseLabel("after(5 s) / beep").event, "after(5 s)");
        QCOMPARE(parseLabel("user's card [it's valid]").guard, "it's valid");
    }

    void translatesJavaScriptsDefaultValues() {
        Chart chart = chartOfLabels("! on = false\ne / n = _event.data.size || 10; s = _event.data.who || 'anyone'\n"
                                    "f [n > 3 && s == 'a'] / on = on || true");
        chart.realDivision = true;
        const QString text = modelTextOf(chart);
        VERIFY_CONTAINS(text, "input e(size: int, who: string)");
        VERIFY_CONTAINS(text, "n = size != 0 ? size : 10; s = who != \"\" ? who : \"anyone\"");
        VERIFY_CONTAINS(text, "on_ = on_ || true");
    }

    void translates_data() {
        QTest::addColumn<QString>("labels");
        QTest::addColumn<QString>("expected"); // parts of the model, one on each line
        const auto row = [](const char* name, const char* labels, const char* expected) {
            QTest::newRow(name) << labels << expected;
        };
        row("dialects", "! x = 1; b = True\ne [x === 1 and not b or x ge 2 & x <> 5;]",
            "var x: int = 1\nvar b: bool = true\n[x == 1 && !b || x >= 2 && x != 5]");
        row("lone equals", "! x = 0\ne [x = 3]", "[x == 3]");
        row("real by meeting", "! n = 0\ne [n > 0.5] / m = n", "var n: real = 0\nvar m: real");
        row("commas and chains", "e / a = b = 2, c++, --a", "b = 2; a = b; c++; a--");
        row("methods", "! s = 'a'; v = [1, 2]\ne [s.equals(\"b\") && v.length > s.length()]",
            "var v: int[2] = [1, 2]\n[s == \"b\" && len(v) > len(s)]");
        row("mathematics", "! x = 2\ne [Math.pow(x, 2) > Math.floor(x * 0.5) && Math.sqrt(x) < 3]",
            "Power2(x) > floor(x * 0.5) && x < 3 * 3");
        row("truthiness", "! n = 0; on = false\ne [n && on == 1] / on = 0", "[n != 0 && on_ == true] / on_ = false");
        row("objects", "! o = {a: 1, b: {c: 'x'}}\ne [o.b['c'] == 'y'] / o.a += 2", "[o_b_c == \"y\"] / o_a += 2");
        row("arrays of objects",
            "! v = [{a: 1, b: true}, {a: 2, b: false}]; i = 0\ne [v[i].b] / v[i] = {a: 3, b: false}",
            "var v_a: int[2] = [1, 2]\n[v_b[i]] / v_a[i] = 3; v_b[i] = false");
        row("casts and copies", "! v = [1]; r = 0.5\ne / w = JSON.parse(JSON.stringify(v)); n = (long) Math.Abs(r)",
            "w = v; n = int(abs(r))");
        row("null", "! u = null\ne [u == null] / u = 'ann'\nf [u != null] / u = null",
            "var u: string = \"\"\n[!u_is_set] / u = \"ann\"; u_is_set = true\n[u_is_set] / u = \"\"; u_is_set = "
            "false");
        row("null from the host", "! u = null\ne / u = find()\nf [u != null]", "input f(u_is_set: bool)");
        row("whole objects", "! p = {x: 1, y: 2}\ne / q = p\nf [p != q]",
            "q_x = p_x; q_y = p_y\n[p_x != q_x || p_y != q_y]");
        row("event data", "e [_event.data.n > 2] / n = _event.data.n\nf [_event.data == 'a']",
            "input e(new_n: int)\n/ n = new_n\ninput f(data: string)");
        row("our own syntax", "e(p: int in 1..9) [p > 1] / if (p < 5) { x += p } else { emit \"too big\"(p) }",
            "input e(p: int in 1..9)\noutput \"too big\"(p: int)\n"
            "[p > 1] / if (p < 5) { x += p } else { emit \"too big\"(p) }");
        row("stored parameter", "card(pin)\ntry(p) [p == pin]", "var pin: int\ninput card(pin: int)\non card\n");
        row("stored by one of two", "put(a)\nput(b)\nf [a > b]", "input put(new_a: int, new_b: int)\n/ a = new_a");
        row("arguments that name events", "press(Up)\npress(Down)", "input \"press(Up)\"\ninput \"press(Down)\"");
        row("symbols", "! mode = IDLE\ne [mode == Mode.busy]", "var mode: string = \"IDLE\"\n[mode == \"busy\"]");
        row("value never set", "e [amount > 100]", "input e(amount: int)");
        row("free text", "! n = 0\ne [card is valid && n < 3]\ne [!card  is valid]\ne [not card is valid]",
            "input e(card_is_valid: bool)\n[card_is_valid && n < 3]\nA_e_A_if_not_card_is_valid: A -> A on e "
            "[!card_is_valid]\n"
            "_not_card_is_valid_2: A -> A on e [!card_is_valid]");
        row("host guards", "e [q.count() > 0]\ne [q.count() <= 0]", "[q_count_above_0]\n[!q_count_above_0]");
        row("bitwise", "! f = 1\ne [f & 0x4] / f |= 1 << 3; f = ~f ^ 1", "[(f & 4) != 0]\nf | 1 << 3\nf = ~f ^ 1");
        row("bit operators on truths", "! a = true\ne [a ^ ~ready]", "[a != !ready]");
        row("a square", "! x = 1\ne [x^2 > 4]", "input e(x_2_above_4: bool)");
        row("membership",
            "! n = 1; v = [1, 2]\ne [n in (1, 2) && n not in 3..5]\nf [['a', 'b'].includes(s) || v.includes(n)]",
            "[n in {1, 2} && !(n >= 3 && n <= 5)]\n[s in {\"a\", \"b\"} || n in v]");
        row("in as prose", "e [card in slot]", "input e(card_in_slot: bool)");
        row("host actions", "! n = 1\ne / show(n + 1); open the door, slowly; log(id); beep",
            "emit show(n + 1); emit \"open the door, slowly\"; emit \"log(id)\"; emit beep");
        row("prose that starts like code", "e / double click; set(1); var n; set n = 2 /* two */; accept text/*",
            "/ emit \"double click\"; emit set(1); n = 2; emit \"accept text/*\"");
        row("unknown spreads", "! a = 0; b = 0; c = 0\ne / b = a + 1\nf / a = read()\ng [b > c]",
            "input g(b: int)\nvar c: int\nemit \"a = read()\"");
        row("unknown by loop", "! a = 0\ne / while (busy()) { a++ } b = 1\ng [a > b]", "input g(a: int)\n; b = 1");
        row("unknown by prose", "! tries = 0\ne / increment tries\ng [tries > 2]", "input g(tries: int)");
        row("types that clash", "! a = 0\ne / a = 'x'\ng [a > 2]", "input g(a: int)");
        row("else", "! x = 0\nAB e [else]\nAC e [x > 1 || x < 0]", "A_e_B_else: A -> B on e [else]");
        row("else without its event", "AB e [ok]\nAC [else]", "A -> C on e [else]");
        row("inputless condition", "AB go\nBA [is done]\nBC [else]",
            "input continue_B(is_done: bool)\nB -> C on continue_B [else]");
        row("endless cycle", "AB\nBA", "A_B: A -> B\nB_A: B -> A on continue_B");
        row("start", "! x = 1; hello(x); x = 2", "var x: int = 1\nstart: Start -> A / emit hello(x); x = 2");
    }

    void translates() {
        QFETCH(QString, labels);
        QFETCH(QString, expected);
        const QString text = modelTextOf(chartOfLabels(labels));
        for (const QString& part : expected.split('\n')) {
            VERIFY_CONTAINS(text, part);
        }
    }

    void dividesAsTheSourceDoes() {
        Chart chart = chartOfLabels("! x = 3\nAB e [x / 2 > 1]");
        QCOMPARE(stateAfterInputs(chart, "e"), "A");
        chart.realDivision = true;
        QCOMPARE(stateAfterInputs(chart, "e"), "B");
        chart.variables.push_back({.name = "x", .type = "int"});
        QCOMPARE(stateAfterInputs(chart, "e"), "A");
    }

    void keepsInputlessCyclesThatEnd() {
        QCOMPARE(stateAfterInputs(chartOfLabels("AC [n == 5]\nAB / n++\nBA"), ""), "C");
    }

    void letsTheWalkerReachEveryEdge() {
        Chart chart = chartOfLabels("! x = 0\nAB e\nAC e\nf [x > 0]\nf [x <= 0]");
        chart.walkerChooses = true;
        QCOMPARE(stateAfterInputs(chart, "f e(1)"), "B");
        QCOMPARE(stateAfterInputs(chart, "f e(2)"), "C");
    }

    void countsAndReportsWhatIsNotTranslated() {
        const ImportedModel model = buildModel(chartOfLabels("! x = 0\ne [x > 0]\nf [it rains]\ng"));
        QCOMPARE(model.guards, 2);
        QCOMPARE(model.untranslatedGuards, 1);
        QCOMPARE(model.remarks.size(), 1U);
        QCOMPARE(model.remarks[0].line, 3);
        QCOMPARE(model.remarks[0].element, "A_f_A_if_it_rains");
    }

    void keepsNamesTagsAndPositions() {
        Chart chart = chartOfLabels("AB e\nBC e");
        chart.states[1] = {.name = "A", .tags = {"REQ 1"}, .position = Point{10, -20}};
        chart.states[2].name = "A_2";
        chart.transitions[0].origin = "go";
        const QString text = modelTextOf(chart);
        VERIFY_CONTAINS(text, "state A_3 @REQ_1\nstate A_2\n");
        VERIFY_CONTAINS(text, "A -> A_3 on e @from:go\n");
        VERIFY_CONTAINS(text, "state A_3 at (10, -20)");
    }

    void leavesCodePastTheLimitsAsText() {
        constexpr int kMany = 1200;
        for (const QString& guard :
             {QString(kMany, '(') + "x" + QString(kMany, ')'), QString("x > 1 || ").repeated(kMany) + "y",
              QString("!").repeated(kMany) + "x", QString("x + ").repeated(kMany) + "1"}) {
            QCOMPARE(buildModel(chartOfLabels("! x = 0\ne [" + guard + "] / x = " + guard)).untranslatedGuards, 1);
        }
    }

    void makesAModelOfAnyText() {
        const QStringList pieces =
            QString("a b c.d s a b 1 0.5 'x' true = = == < + - / % ! && | ( ) [ ] { } ; , ? : ++ += "
                    "if else emit not f( len( Math.pow( Math.round( _event.data [1,2] é \" \\ //")
                .split(' ');
        std::mt19937 random(7);
        const auto text = [&] {
            QString made;
            for (auto count = random() % 7; count > 0; --count) {
                made += pieces[static_cast<int>(random() % pieces.size())] + " ";
            }
            return made.toStdString();
        };
        for (int round = 0; round < 1500; ++round) {
            Chart chart = chartOfLabels("! a = 1; s = 'x'\nAB e(b)\nAB e\nBC\nBA");
            chart.walkerChooses = chart.realDivision = round % 2 == 0;
            for (ChartTransition& transition : chart.transitions) {
                transition.guard = text();
                transition.actions = {{.text = (round % 3 == 0 ? "b = " : "") + text()}};
            }
            QVERIFY(machineOf(buildModel(chart).text));
        }
    }
};

PATHFRONT_SUITE(TranslateTest)
#include "translate_test.moc"
