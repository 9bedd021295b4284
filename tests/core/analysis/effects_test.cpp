#include "core/analysis/effects.h"
#include "core/engine/compile.h"
#include "tests/support/suite.h"

namespace pathfront {

class EffectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void findsReadsAndWrites_data() {
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("expected"); // reads | writes | overwrites
        QTest::newRow("guard") << "on go [x > y]" << "xy||";
        QTest::newRow("assignment") << "on go / x = y" << "y|x|x";
        QTest::newRow("update") << "on go / x++" << "x|x|x";
        QTest::newRow("read after overwrite") << "on go / x = 1; y = x" << "|xy|xy";
        QTest::newRow("output") << "on go / emit say(y)" << "y||";
        QTest::newRow("one branch") << "on go / { if (y > 0) { x = 1 }; emit say(x) }" << "xy|x|";
        QTest::newRow("both branches") << "on go / { if (y > 0) { x = 1 } else { x = 2 }; emit say(x) }" << "y|x|x";
        QTest::newRow("other branch") << "on go / if (y > 0) { x = 1 } else { emit say(x) }" << "xy|x|";
        QTest::newRow("again in a branch") << "on go / { x = 1; if (y > 0) { x = 2 }; emit say(x) }" << "y|x|x";
        QTest::newRow("element") << "on go / a[x] = 1" << "x|a|";
        QTest::newRow("element, then read") << "on go / a[0] = 1; x = a[1]" << "a|xa|x";
        QTest::newRow("whole array") << "on go / a = [1, 2]" << "|a|a";
        QTest::newRow("element of a field") << "on go / r.items[y] = 1" << "y|r|";
        QTest::newRow("nested functions") << "on go [outer(x) > 0]" << "xy||";
        QTest::newRow("function after overwrite") << "on go / y = 1; x = outer(2)" << "|xy|xy";
        QTest::newRow("stored parameter") << "on set [x > 0] / y = x" << "|xy|xy";
    }

    void findsReadsAndWrites() {
        QFETCH(QString, label);
        QFETCH(QString, expected);
        const Compilation compiled = compile(SyntaxTree("efsm 1\n"
                                                        "record Box { items: int[2] }\n"
                                                        "var x: int\nvar y: int\nvar a: int[2]\nvar r: Box\n"
                                                        "fun inner(n: int): int = n + y\n"
                                                        "fun outer(n: int): int = inner(n)\n"
                                                        "input go\ninput set(x: int)\noutput say(n: int)\n"
                                                        "state S initial\n"
                                                        "t: S -> S " +
                                                        label.toStdString()));
        QVERIFY2(compiled.machine, compiled.machine ? "" : compiled.problems.front().message.c_str());
        const Model& model = compiled.machine->model();
        const auto names = [&](const std::vector<int>& variables) {
            QString text;
            for (const int variable : variables) {
                text += QString::fromStdString(model.variables[variable].name);
            }
            return text;
        };
        const Effects effects = effectsOf(model).front();
        QCOMPARE(names(effects.reads) + '|' + names(effects.writes) + '|' + names(effects.overwrites), expected);
    }
};

PATHFRONT_SUITE(EffectsTest)

} // namespace pathfront

#include "effects_test.moc"
