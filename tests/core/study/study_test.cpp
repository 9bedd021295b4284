#include "core/generate/fronts/kalaji_penalty.h"
#include "core/generate/paths/path.h"
#include "core/io/files.h"
#include "core/study/study_files.h"
#include "core/study/study_run.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <cmath>

namespace pathfront::testing {
namespace {

bool isNear(double value, double expected) {
    return std::abs(value - expected) <= 1e-10 * std::abs(expected);
}

Measurements measuredBy(const std::shared_ptr<const Study>& study, Measurements earlier, int threads) {
    StudyRun run(study, std::move(earlier), threads);
    run.job().wait();
    return run.measurements();
}

} // namespace

class StudyTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    // The expected values are SciPy 1.10's: spearmanr, mannwhitneyu (asymptotic), linregress and rankdata.
    void statisticsEqualSciPysWithTies() {
        const Sample x{1, 2, 2, 3, 5, 5, 5, 8, 9, 10};
        const Sample y{2, 1, 4, 4, 7, 3, 9, 9, 8, 15};
        QCOMPARE(ranksOf(y), (Sample{2, 1, 4.5, 4.5, 6, 3, 8.5, 8.5, 7, 10}));
        QVERIFY(isNear(standardDeviationOf(y), 4.237399621885522));
        QVERIFY(isNear(spearman(x, y).rho, 0.8328532615141301) && isNear(spearman(x, y).p, 0.0027764633596430778));
        QVERIFY(isNear(rankSum(x, y).a12, 0.445) && isNear(rankSum(x, y).p, 0.7037534163945434));
        const Fit line = linearFit(x, y);
        QVERIFY(isNear(line.slope, 1.1704545454545454) && isNear(line.intercept, 0.34772727272727355) &&
                isNear(std::sqrt(line.r2), 0.8637244436111838));
        const Fit curve = exponentialFit(x, y);
        QVERIFY(isNear(curve.slope, 0.21301852700454338) && isNear(std::sqrt(curve.r2), 0.815371882062134));
    }

    void aConstantColumnIsNotComputable() {
        QVERIFY(std::isnan(spearman({1, 1, 1}, {1, 2, 3}).rho) &&
                std::isnan(linearFit({0.1, 0.1, 0.1}, {1, 2, 3}).slope));
        QCOMPARE(rankSum({1, 1, 1}, {1, 1}).p, 1.0);
    }

    void theRivalPrefersEasyGuardsAndShunsContradictions() {
        const auto machine = bundledMachine("atm");
        const auto penalty = [&](std::string_view names) {
            return pathPenalty(machine->model(), parsePath(machine->model(), names));
        };
        QVERIFY(penalty("t1,t2") < penalty("t1,t4") && penalty("t1,t4,t5,t7,t12") == penalty("t1,t4"));
        QVERIFY(penalty("t1,t4,t5,t7,t11") >= kContradiction);
    }

    void everyStudyTakesATimeOut() {
        const auto machine = machineOf("input pin(n: int in 0..3)\nstate A initial\nstate B\n"
                                       "in: A -> B on pin [n == 2]\nout: B -> A after 5s");
        for (const auto& [kind, name] : kStudyNames) {
            const auto study = makeStudy({kind, {{"timed", machine}}, {Algorithm::Mgeo}, 1, true});
            const StudyReport report = study->report(measuredBy(study, {}, 2));
            QVERIFY2(!report.runs.rows.empty(), name);
        }
    }

    void resumesToTheSameResultAndWritesItsFiles_data() {
        QTest::addColumn<StudyKind>("kind");
        for (const auto& [kind, name] : kStudyNames) {
            QTest::newRow(name) << kind;
        }
    }

    void resumesToTheSameResultAndWritesItsFiles() {
        QFETCH(StudyKind, kind);
        const auto machine = machineOf("input pin(n: int in 0..30)\ninput back\nstate A initial\nstate B\nin: A -> B "
                                       "on pin [n == 7]\nout: B -> A on back");
        const auto study =
            makeStudy({kind, {{"=a<b> & _c", machine}}, {Algorithm::MgeoBits, Algorithm::Guided}, 1, true});
        const Measurements whole = measuredBy(study, {}, 3);
        QCOMPARE(whole.size(), study->units());

        const QTemporaryDir folder;
        Measurements part = whole;
        std::erase_if(part, [](const auto& entry) { return entry.first % 4 == 1; });
        writeProgress(folder.path(), *study, "text", part);
        QVERIFY(readProgress(folder.path(), *study, "another text").empty());
        QCOMPARE(readProgress(folder.path(), *study, "text"), part);
        QCOMPARE(measuredBy(study, part, 1), whole);

        const StudyReport report = study->report(whole);
        writeStudy(folder.path(), *study, report, whole.size());
        QVERIFY(readFile(folder.filePath("runs.csv")).find("\n\"'=a<b> & _c\",") != std::string::npos);
        QVERIFY(printLatex(report.tables.at(0)).find(R"(\& \_c)") != std::string::npos);
        QVERIFY(!report.figures.empty() && study->report({}).runs.rows.empty());
        for (const StudyFigure& figure : report.figures) {
            QXmlStreamReader reader(
                QByteArray::fromStdString(readFile(folder.filePath(QString::fromStdString(figure.name + ".svg")))));
            while (!reader.atEnd()) {
                reader.readNext();
            }
            QVERIFY(!reader.hasError() && figure.svg.find("nan") == std::string::npos);
        }
    }
};

PATHFRONT_SUITE(StudyTest)

} // namespace pathfront::testing

#include "study_test.moc"
