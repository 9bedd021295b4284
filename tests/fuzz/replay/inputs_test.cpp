#include "core/io/files.h"
#include "tests/fuzz/parsers/parsers.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace pathfront {

/// Replays tests/fuzz/inputs/PARSER/NAME. Those whose names start with "refused" must be, and no others.
class FuzzInputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void readsOrRefuses_data() {
        QTest::addColumn<QString>("path");
        const QDir inputs(testing::sourcePath("tests/fuzz/inputs"));
        for (QDirIterator files(inputs.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString path = files.next();
            QTest::newRow(qPrintable(inputs.relativeFilePath(path))) << path;
        }
    }

    void readsOrRefuses() {
        QFETCH(const QString, path);
        const QFileInfo file(path);
        QCOMPARE(testing::feedParser(file.dir().dirName().toStdString(), readFile(path)),
                 !file.fileName().startsWith(u"refused"));
    }
};

PATHFRONT_SUITE(FuzzInputsTest)

} // namespace pathfront

#include "inputs_test.moc"
