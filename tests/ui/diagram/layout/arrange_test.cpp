#include "tests/support/fake_program.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/ui/diagram/layout/collisions.h"

#include <QDir>

namespace pathfront {
namespace {

std::string ringOfStates(int count) {
    QString text = "efsm 1\n";
    for (int i = 0; i < count; ++i) {
        text += QStringLiteral("state S%1\nt%1: S%1 -> S%2 on next\n").arg(i).arg((i + 1) % count);
    }
    return text.toStdString();
}

} // namespace

class ArrangeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void bundledModelsAreClearAndCompact_data() {
        QTest::addColumn<QString>("file");
        const QStringList files = QDir(testing::sourcePath("models")).entryList({"*.efsm"});
        QVERIFY(!files.isEmpty());
        for (const QString& file : files) {
            QTest::newRow(qPrintable(file)) << "models/" + file;
        }
    }

    void bundledModelsAreClearAndCompact() {
        QFETCH(QString, file);
        const std::string text = testing::sourceText(file);
        for (const LabelMode mode : {LabelMode::Whole, LabelMode::InputsOnly, LabelMode::NamesOnly}) {
            const Diagram diagram = arranged(text, mode);
            QCOMPARE(firstCollision(diagram), QString());
            const QSizeF size = diagram.bounds().size();
            QVERIFY(std::min(900 / size.width(), 750 / size.height()) > 0.6);
            QCOMPARE(firstCollision(arranged(text, mode, {FlowDirection::LeftToRight})), QString());
        }
    }

    void randomModelsHaveNoCollisions() {
        const testing::FakeProgram broken("exit 1");
        testing::checkProperty(60, [&] {
            const auto below = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); };
            const int states = 1 + below(12);
            QString text = "efsm 1\n";
            for (int i = 0; i < states; ++i) {
                text += QStringLiteral("state S%1 %2\n").arg(i).arg(i == states / 2 ? "initial" : "");
            }
            for (int i = below(30); i > 0; --i) {
                const int source = below(states);
                const int target = below(states);
                text += QStringLiteral("t%1: S%2 -> S%3 on go [%4true]\n")
                            .arg(i)
                            .arg(source)
                            .arg(target)
                            .arg(QStringLiteral("x > 1 && ").repeated(below(8)));
            }
            ArrangeOptions options{below(2) == 0 ? FlowDirection::TopDown : FlowDirection::LeftToRight};
            if (below(4) == 0) {
                options.helper.program = broken.path();
            }
            RC_ASSERT(firstCollision(arranged(text.toStdString(), LabelMode::Whole, options)).toStdString() ==
                      std::string());
        });
    }

    void theDirectionAskedForIsKept() {
        const auto down = arranged(ringOfStates(3), LabelMode::Whole, {FlowDirection::TopDown}).bounds();
        const auto right = arranged(ringOfStates(3), LabelMode::Whole, {FlowDirection::LeftToRight}).bounds();
        QVERIFY(down.height() > down.width());
        QVERIFY(right.width() > right.height());
    }

    void aLongChainIsFolded() {
        const Diagram diagram = arranged(ringOfStates(40), LabelMode::Whole);
        QCOMPARE(firstCollision(diagram), QString());
        QVERIFY(diagram.bounds().height() < 2 * diagram.bounds().width());
        QVERIFY(diagram.bounds().width() < 2 * diagram.bounds().height());
    }

    void largeModelsAreLaidOutByGraphviz() {
        for (const int states : {300, 2100}) {
            const DiagramContent content = readContent(SyntaxTree(ringOfStates(states)), LabelMode::Whole);
            const Arrangement arrangement = autoLayout(content);
            QCOMPARE(arrangement.fallbackMessage, QString());
            QCOMPARE(std::ssize(arrangement.placement.centres), states);
        }
    }

    void aStoredLayoutNeedsNoGraphviz() {
        const SyntaxTree tree(ringOfStates(3) + "layout\nstate S1 at (70, 80)\n");
        const DiagramContent content = readContent(tree, LabelMode::Whole);
        const testing::FakeProgram broken("exit 1");
        const Arrangement arrangement = completeLayout(content, storedPlacement(tree), {.helper = {broken.path()}});
        QCOMPARE(arrangement.fallbackMessage, QString());
        QCOMPARE(arrangement.placement.centres.size(), 3U);
        QCOMPARE(arrangement.placement.centres.at(content.states[1].id), QPointF(70, 80));
    }
};

PATHFRONT_SUITE(ArrangeTest)

} // namespace pathfront

#include "arrange_test.moc"
