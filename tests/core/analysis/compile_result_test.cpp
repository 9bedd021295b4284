#include "core/analysis/compile_result.h"

#include "tests/support/suite.h"

namespace pathfront::testing {

class CompileResultTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void warnsOfWhatCannotMatter() {
        const std::string text = "var idle: int\nvar stored: int\ninput go(stored: int)\ninput spare\nstate A initial\n"
                                 "state Stuck\nstate Lost final\nt: A -> Stuck on go\n";
        const CompileResult compiled = compileAndCheck(SyntaxTree(text));
        QStringList messages;
        for (const Diagnostic& problem : compiled.problems) {
            messages << QString::number(problem.position.line) + " " + QString::fromStdString(problem.message);
        }
        const QStringList expected = {"1 the variable 'idle' is never used", "4 the input 'spare' is on no transition",
                                      "6 the state 'Stuck' has no way out; add a transition, or mark it final",
                                      "7 the state 'Lost' cannot be reached from the initial state"};
        QCOMPARE(messages, expected);
        QVERIFY(compiled.machine != nullptr);
        QCOMPARE(compileAndCheck(SyntaxTree(text + "u: Stuck ->")).problems.size(), 1U);
    }
};

PATHFRONT_SUITE(CompileResultTest)

} // namespace pathfront::testing

#include "compile_result_test.moc"
