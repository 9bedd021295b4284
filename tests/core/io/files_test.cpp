#include "core/io/files.h"
#include "tests/support/bad_disks.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTemporaryDir>

#include <unistd.h>

namespace pathfront {

using testing::refusalOf;

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void keepsEveryByte() {
        const QTemporaryDir folder;
        const std::string bytes = std::string("\xef\xbb\xbf\r\n\0\xff", 7) + std::string(200'000, 'x');
        writeFile(folder.filePath("größe"), bytes);
        QVERIFY(readFile(folder.filePath("größe")) == bytes);
    }

    void namesTheFileAndTheCause() {
        const QTemporaryDir folder;
        VERIFY_CONTAINS(refusalOf([&] { readFile(folder.filePath("gone")); }),
                        "cannot read '" + folder.filePath("gone"));
        VERIFY_CONTAINS(refusalOf([&] { readFile(folder.path()); }), "it is a folder");
        VERIFY_CONTAINS(refusalOf([&] { writeFile(folder.path(), "x"); }), "it is a folder");
        VERIFY_CONTAINS(refusalOf([&] { checkWritable(folder.filePath("no/such")); }), "cannot write");
    }

    void refusesMoreThanTheLimit() {
        const QTemporaryDir folder;
        QFile file(folder.filePath("big"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(limits::kFileBytes));
        QCOMPARE(readFile(file.fileName()).size(), limits::kFileBytes);
        QVERIFY(file.resize(limits::kFileBytes + 1));
        VERIFY_CONTAINS(refusalOf([&] { readFile(file.fileName()); }), "limit of 64 MiB");
        VERIFY_CONTAINS(refusalOf([] { readFile("/dev/zero"); }), "limit of 64 MiB");
    }

    void keepsTheOldFileWhenSpaceRunsOut_data() {
        QTest::addColumn<int>("size");
        QTest::newRow("fails on flushing") << 2000;
        QTest::newRow("fails on writing") << 200'000;
    }

    void keepsTheOldFileWhenSpaceRunsOut() {
        QFETCH(int, size);
        const QTemporaryDir folder;
        const QString path = folder.filePath("tests.json");
        writeFile(path, "old");
        const QString refusal = refusalOf([&] {
            const testing::FullDisk full(1000);
            writeFile(path, std::string(size, 'x'));
        });
        VERIFY_CONTAINS(refusal, "cannot write");
        QVERIFY(readFile(path) == "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"tests.json"});
    }

    void passesThroughAPipe() {
        std::array<int, 2> ends{};
        QCOMPARE(pipe(ends.data()), 0);
        const QString entrance = QString("/dev/fd/%1").arg(ends[1]);
        checkWritable(entrance);
        writeFile(entrance, "through");
        close(ends[1]);
        QVERIFY(readFile(QString("/dev/fd/%1").arg(ends[0])) == "through");
        close(ends[0]);
    }

    void writesThroughALink() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("real"), "old");
        QVERIFY(QFile::link(folder.filePath("real"), folder.filePath("link")));
        writeFile(folder.filePath("link"), "new");
        QVERIFY(readFile(folder.filePath("real")) == "new");
        QVERIFY(isSameFile(folder.filePath("real"), folder.filePath("link")));
        QVERIFY(!isSameFile(folder.filePath("real"), folder.filePath("other")));
    }

    void checkingChangesNothing() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("old"), "old");
        checkWritable(folder.filePath("old"));
        checkWritable(folder.filePath("new"));
        QVERIFY(readFile(folder.filePath("old")) == "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"old"});
    }
};

PATHFRONT_SUITE(FilesTest)

} // namespace pathfront

#include "files_test.moc"
