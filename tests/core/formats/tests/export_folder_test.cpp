#include "core/engine/stimuli.h"
#include "core/formats/tests/export_folder.h"
#include "core/io/files.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace pathfront {

/// A folder with models, and below it one for their exports.
struct ExportSite {
    QTemporaryDir root;
    QDir out{root.filePath("out")};

    /// Without a name, the model is untitled and has no file.
    ExportRequest model(const QString& name, const std::string& more = {}, int tests = 1) const {
        const MachineRef machine = testing::machineOf("input on1\ninput off\nstate A initial\nt: A on off\n" + more);
        ExportRequest request{.machine = machine, .modelName = name.isEmpty() ? "Untitled" : name.toStdString()};
        request.suite.tests.assign(tests, {.trace = traceOf(machine, parseStimuli(*machine, "off"))});
        if (!name.isEmpty()) {
            request.modelPath = root.filePath(name + ".efsm");
            writeFile(request.modelPath, "");
        }
        return request;
    }

    SavedExport save(const char* format, const ExportRequest& request, const QStringList& sources = {}) const {
        const Export made = makeExport(*exportFormatNamed(format), request, out.path());
        return saveExport(out.path(), request, made.files, sources);
    }

    /// Gives the adapter's path.
    QString saveAndFillIn(const char* format, const ExportRequest& request) const {
        QString adapter = save(format, request).adapter;
        writeFile(adapter, QString::fromStdString(readFile(adapter)).replace("fill in", "did").toStdString());
        return adapter;
    }

    QString listing() const { return QDir(out.path()).entryList(QDir::Files).join(u' '); }
};

class ExportFolderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void neverOverwritesTheAdapter() {
        for (const char* format : {"pytest", "gtest", "qttest", "junit5", "node"}) {
            const ExportSite site;
            ExportRequest request = site.model("lamp");
            const SavedExport first = site.save(format, request);
            QVERIFY(first.adapterIsNew);
            writeFile(first.adapter, "mine");
            QVERIFY(!site.save(format, request).adapterIsNew);
            request.fileName = QFileInfo(first.adapter).fileName().toStdString();
            VERIFY_CONTAINS(testing::refusalOf([&] { site.save(format, request); }), "it is the adapter");
            QCOMPARE(readFile(first.adapter), "mine");
        }
    }

    void neverOverwritesItsSources() {
        const ExportSite site;
        const QString source = site.save("json", site.model("lamp")).written.front();
        writeFile(source, "mine");
        VERIFY_CONTAINS(testing::refusalOf([&] { site.save("json", site.model("lamp"), {source}); }), "made from it");
        QCOMPARE(readFile(source), "mine");
    }

    void theAdapterFollowsAModelThatGetsAName_data() {
        QTest::addColumn<bool>("isRecorded");
        QTest::newRow("recorded") << true;
        QTest::newRow("written by 0.1.0") << false;
    }

    void theAdapterFollowsAModelThatGetsAName() {
        QFETCH(bool, isRecorded);
        for (const char* format : {"pytest", "gtest", "qttest", "junit5", "node"}) {
            const ExportSite site;
            const QString adapter = site.saveAndFillIn(format, site.model({}));
            QVERIFY(isRecorded || QFile::remove(site.out.filePath(".pathfront-export")));
            // A file of 0.1.0 stays, since the user may have added to it.
            const qsizetype count = site.listing().count(u' ') + (isRecorded ? 0 : 1);
            for (const char* name : {"lamp", "lamp", "light"}) {
                QFile::remove(site.root.filePath("lamp.efsm"));
                const SavedExport saved = site.save(format, site.model(name, "input dim\n"));
                QCOMPARE(saved.adapter, adapter);
                QVERIFY(saved.written.front().contains(name, Qt::CaseInsensitive));
                QVERIFY2(site.listing().count(u' ') == count, qPrintable(site.listing()));
            }
        }
    }

    void aCopyUsesTheAdapterAndLeavesTheOriginalsTests() {
        const ExportSite site;
        const QString adapter = site.saveAndFillIn("pytest", site.model("lamp"));
        QCOMPARE(site.save("pytest", site.model("copy")).adapter, adapter);
        QCOMPARE(site.listing(), "lamp_adapter.py lamp_bridge.py lamp_driver.py test_copy.py test_lamp.py");
    }

    void anotherModelGetsItsOwnAdapter() {
        const ExportSite site;
        const std::string others = "input a\ninput b\ninput c\n";
        site.saveAndFillIn("pytest", site.model({}));
        site.save("pytest", site.model("lamp", "machine \"Lamp\"\n"));
        for (const ExportRequest& other : {site.model("fan", "machine \"Fan\"\n"), site.model({}, others)}) {
            const SavedExport saved = site.save("pytest", other);
            QVERIFY(saved.adapterIsNew && saved.removed.isEmpty());
        }
    }

    void anotherModelWithTheSameInputsGetsItsOwnAdapter() {
        for (const bool isRecorded : {true, false}) {
            const ExportSite site;
            site.saveAndFillIn("pytest", site.model("door", "state Open\noutput creaks\n"));
            QVERIFY(isRecorded || (QFile::remove(site.out.filePath(".pathfront-export")) &&
                                   QFile::remove(site.root.filePath("door.efsm"))));
            const SavedExport saved = site.save("pytest", site.model("valve", "state Flowing\noutput hisses\n"));
            QVERIFY(saved.adapterIsNew && saved.removed.isEmpty());
        }
    }

    void aModelThatHasMovedKeepsItsTests() {
        const ExportSite site;
        site.saveAndFillIn("pytest", site.model("pump", "state P\noutput p\n"));
        site.saveAndFillIn("pytest", site.model("fan", "state F\noutput f\n"));
        QVERIFY(QFile::remove(site.root.filePath("pump.efsm")));
        QCOMPARE(site.save("pytest", site.model("fan", "state F\noutput f\n")).removed, QStringList());
    }

    void anAdapterThatWasNotFilledInGoesWithTheOldName() {
        const ExportSite site;
        site.save("pytest", site.model({}));
        site.save("pytest", site.model("lamp"));
        QCOMPARE(site.listing(), "lamp_adapter.py lamp_bridge.py lamp_driver.py test_lamp.py");
    }

    void onlyItsOwnStaleWalksAreRemoved() {
        const ExportSite site;
        site.save("altwalker", site.model("lamp", {}, 4));
        writeFile(site.out.filePath("lamp-steps-3.json"), "edited");
        writeFile(site.out.filePath("lamp-steps-5.json"), readFile(site.out.filePath("lamp-steps.json")));
        QCOMPARE(site.save("altwalker", site.model("lamp")).removed.size(), 2);
        QCOMPARE(site.listing(), "lamp-steps-3.json lamp-steps-5.json lamp-steps.json");
    }

    void aDamagedRecordRemovesNothing() {
        const ExportSite site;
        for (const char* text : {"", "7", "[{}]", "<<<<<<< HEAD"}) {
            site.save("altwalker", site.model("lamp", {}, 2));
            writeFile(site.out.filePath(".pathfront-export"), text);
            QVERIFY(site.save("altwalker", site.model("lamp")).removed.isEmpty());
        }
    }
};

PATHFRONT_SUITE(ExportFolderTest)

} // namespace pathfront

#include "export_folder_test.moc"
