#include "ui/panels/export/export_dialog.h"

#include "core/formats/tests/export_folder.h"
#include "core/search/job.h"
#include "ui/diagram/model_picture.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QDir>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabBar>
#include <QTemporaryDir>

namespace pathfront::inline panels {
namespace {

constexpr auto kFormatSetting = "export/format";

QStringList warningsOf(const Export& made) {
    constexpr std::size_t kMostShown = 3;
    QStringList lines;
    for (const std::string& warning : std::span(made.warnings).first(std::min(made.warnings.size(), kMostShown))) {
        const QString clause = QString::fromStdString(warning);
        lines << clause.left(1).toUpper() + clause.mid(1) + u'.';
    }
    if (made.warnings.size() > kMostShown) {
        lines << ExportDialog::tr("And %1 more.").arg(made.warnings.size() - kMostShown);
    }
    return lines;
}

QStringList reportOf(const SavedExport& saved) {
    QStringList lines{ExportDialog::tr("Wrote %1.").arg(saved.written.join(", "))};
    if (!saved.removed.isEmpty()) {
        lines << ExportDialog::tr("Removed what an earlier export wrote: %1.").arg(saved.removed.join(", "));
    }
    if (!saved.adapter.isEmpty()) {
        lines << (saved.adapterIsNew ? ExportDialog::tr("Now connect your system by filling in %1.")
                                     : ExportDialog::tr("Kept your adapter %1."))
                     .arg(saved.adapter);
    }
    return lines;
}

} // namespace

ExportDialog::ExportDialog(const Document& document, TestSuite suite, const std::set<std::string>& selected,
                           const QString& testsPath, QWidget* parent)
    : QDialog(parent), sources_{document.path(), testsPath},
      folder_(document.isBundled() || document.path().isEmpty() ? QDir::currentPath()
                                                                : QFileInfo(document.path()).path()),
      formats_(new QListWidget), onlySelected_(new QCheckBox), summary_(quietLabel()), tabs_(new QTabBar),
      text_(new QPlainTextEdit), status_(wordWrapped(plainLabel())),
      browse_(new QPushButton(tr("Preview in &Browser"))), save_(primary(new QPushButton(tr("&Export…")))) {
    setWindowTitle(tr("Export Tests"));
    onlySelected_->setText(tr("Only the %1 &selected of %2").arg(selected.size()).arg(suite.tests.size()));
    onlySelected_->setEnabled(!selected.empty());

    std::vector<TestCase> tests = std::exchange(suite.tests, {});
    std::ranges::copy_if(tests, std::back_inserter(suite.tests),
                         [&](const TestCase& test) { return selected.contains(test.id); });
    ExportRequest request{.machine = document.machine(),
                          .suite = std::move(suite),
                          .modelName = QFileInfo(document.fileName()).completeBaseName().toStdString(),
                          .diagram = [tree = document.syntax()] { return modelPicture(*tree); },
                          .modelPath = document.isBundled() ? QString() : document.path()};
    selected_ = std::make_shared<const ExportRequest>(request);
    request.suite.tests = std::move(tests);
    all_ = std::make_shared<const ExportRequest>(std::move(request));

    const QString last = QSettings().value(kFormatSetting).toString();
    for (const ExportFormat& format : exportFormats()) {
        formats_->addItem(format.title);
        if (formats_->count() == 1 || last == format.name) {
            formats_->setCurrentRow(formats_->count() - 1);
        }
    }
    buildLayout();
    connect(formats_, &QListWidget::currentRowChanged, this, &ExportDialog::refresh);
    connect(onlySelected_, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(tabs_, &QTabBar::currentChanged, this, &ExportDialog::showFile);
    connect(save_, &QPushButton::clicked, this, &ExportDialog::askToSave);
    connect(browse_, &QPushButton::clicked, this, &ExportDialog::openInBrowser);
    refresh();
}

void ExportDialog::buildLayout() {
    auto* close = new QPushButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    describeControl(formats_, tr("Format"), tr("What to write the tests as"));
    describeControl(onlySelected_, tr("Only selected tests"),
                    tr("Leave out the tests that are not selected in the suite"));
    describeControl(tabs_, tr("Exported files"), tr("The files of this format"));
    describeControl(text_, tr("Preview"), tr("What the file will hold"));
    describeControl(status_, tr("Export status"), tr("What was written, or why not"));
    describeControl(browse_, tr("Preview in browser"), tr("Look at the report without saving it"));
    describeControl(save_, tr("Export"), tr("Choose a place and write the files. An existing adapter is kept."));
    describeControl(close, tr("Close"), tr("Close this dialog"));
    formats_->setFixedWidth(fontMetrics().averageCharWidth() * 26);
    formats_->setSpacing(3);
    tabs_->setExpanding(false);
    tabs_->setDrawBase(false);
    text_->setReadOnly(true);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    QLayout* preview = vbox({summary_, tabs_, {text_, 1}});
    QLayout* choice = hbox({formats_, {preview, 1}});
    QLayout* buttons = hbox({{onlySelected_, 1}, browse_, close, save_});
    setLayout(vbox({{choice, 1}, status_, buttons}));
    save_->setDefault(true);
    resize(1000, 640);
}

const ExportFormat& ExportDialog::format() const {
    return exportFormats()[std::max(formats_->currentRow(), 0)];
}

std::shared_ptr<const ExportRequest> ExportDialog::request() const {
    return onlySelected_->isChecked() ? selected_ : all_;
}

void ExportDialog::refresh() {
    summary_->setText(tr(format().summary));
    status_->setText(tr("Preparing the preview…"));
    browse_->setVisible(&format() == exportFormatNamed("html"));
    save_->setEnabled(false);
    if (previewing_.isRunning()) {
        return;
    }
    const auto work = [format = &format(), request = request(), folder = folder_] {
        try {
            return makeExport(*format, *request, folder);
        } catch (const std::exception&) {
            return Export{.warnings = {failureText()}, .isUsable = false};
        }
    };
    previewing_.start(work, [this, asked = std::pair(&format(), request())](const Export& preview) {
        if (asked == std::pair(&format(), request())) {
            showPreview(preview);
        } else {
            refresh();
        }
    });
}

void ExportDialog::showPreview(const Export& preview) {
    files_ = preview.files;
    {
        const QSignalBlocker blocker(tabs_);
        while (tabs_->count() > 0) {
            tabs_->removeTab(0);
        }
        for (const ExportedFile& file : files_) {
            tabs_->addTab(withoutMnemonics(QString::fromStdString(file.name)));
        }
    }
    showFile();
    status_->setText(warningsOf(preview).join(u'\n'));
    save_->setEnabled(!files_.empty());
}

void ExportDialog::showFile() {
    constexpr std::size_t kMostShown = 30'000;
    const std::string_view text = files_.empty() ? std::string_view() : files_[tabs_->currentIndex()].text;
    text_->setPlainText(
        QString::fromUtf8(text.substr(0, kMostShown)) +
        (text.size() > kMostShown ? tr("\n\n… The preview ends here; the file has the rest.") : QString()));
}

void ExportDialog::askToSave() {
    const QString name = QString::fromStdString(files_.front().name);
    const QString path = askWhereToSave(this, windowTitle(), QDir(folder_).filePath(name), QFileInfo(name).suffix());
    if (!path.isEmpty()) {
        folder_ = QFileInfo(path).path();
        QSettings().setValue(kFormatSetting, format().name);
        save(path, [] {});
    }
}

void ExportDialog::openInBrowser() {
    if (!scratch_) {
        scratch_ = std::make_shared<QTemporaryDir>();
    }
    const QString path = scratch_->filePath("report.html");
    save(path, [this, path] {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(path))) {
            status_->setText(tr("No browser could be started for %1.").arg(path));
        }
    });
}

void ExportDialog::save(const QString& path, const std::function<void()>& then) {
    status_->setText(tr("Writing…"));
    const auto work = [format = &format(), shared = request(), path, sources = sources_] {
        try {
            ExportRequest request = *shared;
            request.fileName = QFileInfo(path).fileName().toStdString();
            const QString folder = QFileInfo(path).path();
            const Export made = makeExport(*format, request, folder);
            const SavedExport saved = saveExport(folder, request, made.files, sources);
            return std::pair(true, (warningsOf(made) + reportOf(saved)).join(u'\n'));
        } catch (const std::exception&) {
            return std::pair(false, tr("Not exported: %1").arg(QString::fromStdString(failureText())));
        }
    };
    saving_.start(work, [this, then](const std::pair<bool, QString>& outcome) {
        status_->setText(outcome.second);
        if (outcome.first) {
            then();
        }
    });
}

void offerExport(const Document& document, const TestSuite& suite, const std::set<std::string>& selected,
                 const QString& testsPath, QWidget* parent) {
    if (!document.machine()) {
        showMessage(parent, ExportDialog::tr("Export Tests"),
                    document.isCompiled()
                        ? ExportDialog::tr("The model has errors. Fix them, then export the tests.")
                        : ExportDialog::tr("The model is still being checked. Try again in a moment."));
        return;
    }
    auto* dialog = new ExportDialog(document, suite, selected, testsPath, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace pathfront::inline panels
