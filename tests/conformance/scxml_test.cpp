#include "core/io/files.h"
#include "tests/core/formats/statechart/running.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pathfront {

/// Runs the cases of the SCXML Test Framework that lie in the folder that PATHFRONT_SHARED names.
class ScxmlConformanceTest : public QObject {
    Q_OBJECT

    static QStringList sorted(QStringList names) {
        names.sort();
        return names;
    }

private Q_SLOTS:

    void initTestCase() {
        if (!QFile::exists(qEnvironmentVariable("PATHFRONT_SHARED") + "/corpus/scxml-conformance")) {
            QSKIP("PATHFRONT_SHARED names no folder with corpus/scxml-conformance");
        }
    }

    void reachesTheExpectedConfigurations_data() {
        QTest::addColumn<QString>("path");
        const QDir folder(qEnvironmentVariable("PATHFRONT_SHARED") + "/corpus/scxml-conformance");
        QVERIFY(!folder.isEmpty());
        for (const QFileInfo& file : folder.entryInfoList({"*.scxml"})) {
            QTest::newRow(qPrintable(file.baseName())) << folder.filePath(file.baseName());
        }
    }

    void reachesTheExpectedConfigurations() {
        QFETCH(QString, path);
        const QJsonObject file = QJsonDocument::fromJson(QByteArray::fromStdString(readFile(path + ".json"))).object();
        // This case expects a region's transition to itself not to leave the <parallel>. In the W3C's algorithm it
        // does, as the case's other list has it.
        const QJsonObject script = path.endsWith("more-parallel-test10b") ? file["legacySemantics"].toObject() : file;
        testing::RunningChart run(readScxml(readFile(path + ".scxml")));
        QCOMPARE(sorted(run.state().split('+')), sorted(script["initialConfiguration"].toVariant().toStringList()));
        for (const QJsonValue step : script["events"].toArray()) {
            run.send(step["event"]["name"].toString().toStdString());
            QVERIFY(!run.faulted());
            QCOMPARE(sorted(run.state().split('+')), sorted(step["nextConfiguration"].toVariant().toStringList()));
        }
    }
};

PATHFRONT_SUITE(ScxmlConformanceTest)

} // namespace pathfront

#include "scxml_test.moc"
