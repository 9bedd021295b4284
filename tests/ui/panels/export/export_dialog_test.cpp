#include "core/engine/stimuli.h"
#include "core/io/files.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include "ui/document/document.h"
#include "ui/panels/export/export_dialog.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTimer>

namespace pathfront {

class ExportDialogTest : public QObject {
    Q_OBJECT

    template <typename Widget>
    Widget* control(const QString& name) const {
        const QList<Widget*> widgets = dialog_->findChildren<Widget*>();
        return *std::ranges::find(widgets, name, &QWidget::accessibleName);
    }

    QString preview() const { return control<QPlainTextEdit>("Preview")->toPlainText(); }

    QString status() const { return control<QLabel>("Export status")->text(); }

    void choose(const QString& format) const {
        auto* list = control<QListWidget>("Format");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->findItems(format, Qt::MatchExactly).first()).center());
    }

    void exportTo(const QString& path) const {
        QTRY_VERIFY(control<QPushButton>("Export")->isEnabled());
        QTimer::singleShot(0, this, [this, path] {
            auto* field = dialog_->findChild<QFileDialog*>()->findChild<QLineEdit*>("fileNameEdit");
            field->setText(path);
            QTest::keyClick(field, Qt::Key_Return);
        });
        QTest::mouseClick(control<QPushButton>("Export"), Qt::LeftButton);
    }

    std::unique_ptr<ExportDialog> dialog_;

private Q_SLOTS:

    void init() {
        Document document;
        document.replace(loadModel(testing::sourcePath("models/vending.efsm")));
        const Trace trace =
            traceOf(document.machine(), parseStimuli(*document.machine(), "create setPrice(14) coin coin"));
        const TestSuite suite{
            .tests = {{.id = "1", .name = "first", .trace = trace}, {.id = "2", .name = "second", .trace = trace}}};
        dialog_ = std::make_unique<ExportDialog>(document, suite, std::set<std::string>{"2"}, QString());
        dialog_->show();
    }

    void cleanup() { dialog_.reset(); }

    void previewFollowsTheChoices() {
        QTRY_VERIFY(preview().contains("def test_first"));
        auto* tabs = control<QTabBar>("Exported files");
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
        VERIFY_CONTAINS(preview(), "def on_set_price(self, p: int)");
        choose("CSV");
        choose("Gherkin");
        QTRY_VERIFY(preview().contains("Scenario: first"));
        QTest::keyClick(control<QCheckBox>("Only selected tests"), Qt::Key_Space);
        QTRY_VERIFY(!preview().contains("Scenario: first"));
        VERIFY_CONTAINS(preview(), "Scenario: second");
    }

    void writesFilesAndKeepsTheAdapter() {
        const QTemporaryDir folder;
        exportTo(folder.filePath("test_a.py"));
        QTRY_VERIFY(status().contains("filling in"));
        writeFile(folder.filePath("vending_adapter.py"), "mine");
        exportTo(folder.filePath("test_b.py"));
        QTRY_VERIFY(status().contains("Kept your adapter"));
        QCOMPARE(readFile(folder.filePath("vending_adapter.py")), "mine");
        VERIFY_CONTAINS(QString::fromStdString(readFile(folder.filePath("test_b.py"))), "def test_second");
    }

    void theAdapterIsKeptOnceTheModelHasAName() {
        const QTemporaryDir folder;
        Document document;
        document.replace(loadModel(testing::sourcePath("models/vending.efsm")));
        const TestSuite suite{.tests = {{.name = "start", .trace = traceOf(document.machine(), {})}}};
        const auto exportAs = [&](const QString& modelPath, const QString& file) {
            document.setPath(modelPath);
            dialog_ = std::make_unique<ExportDialog>(document, suite, std::set<std::string>(), QString());
            dialog_->show();
            choose("pytest");
            exportTo(folder.filePath(file));
        };
        exportAs({}, "test_untitled.py");
        QTRY_VERIFY(status().contains("filling in"));
        writeFile(folder.filePath("untitled_adapter.py"), "mine");
        exportAs(folder.filePath("tea.efsm"), "test_tea.py");
        QTRY_VERIFY(status().contains("Kept your adapter " + folder.filePath("untitled_adapter.py")));
        VERIFY_CONTAINS(status(), "Removed what an earlier export wrote: " + folder.filePath("test_untitled.py"));
    }

    void saysThatThereAreNoTests() {
        const QTemporaryDir folder;
        Document document;
        document.replace(loadModel(testing::sourcePath("models/vending.efsm")));
        dialog_ = std::make_unique<ExportDialog>(document, TestSuite(), std::set<std::string>(), QString());
        dialog_->show();
        choose("Markdown");
        exportTo(folder.filePath("none.md"));
        QTRY_VERIFY(status().contains("Wrote"));
        QVERIFY(status().startsWith("There is no test to export"));
    }

    void reportHasTheDiagram() {
        const QTemporaryDir folder;
        choose("HTML report");
        exportTo(folder.filePath("report.html"));
        QTRY_VERIFY(status().startsWith("Wrote"));
        QVERIFY(QString::fromStdString(readFile(folder.filePath("report.html"))).contains(">NoSmallCups</text>"));
    }
};

PATHFRONT_SUITE(ExportDialogTest)

} // namespace pathfront

#include "export_dialog_test.moc"
