#pragma once

#include "core/formats/tests/export.h"
#include "ui/document/document.h"
#include "ui/document/task.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;
class QTabBar;
class QTemporaryDir;

namespace pathfront::inline panels {

/// Chooses a format, previews its files and writes them. All but showing them happens in the background.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Works on a copy of the document's model, which must have a machine. `selected` holds ids.
    ExportDialog(const Document& document, TestSuite suite, const std::set<std::string>& selected,
                 const QString& testsPath, QWidget* parent = nullptr);

private:
    void buildLayout();
    const ExportFormat& format() const;
    std::shared_ptr<const ExportRequest> request() const;
    void refresh();
    void showPreview(const Export& preview);
    void showFile();
    void askToSave();
    void openInBrowser();
    /// Says the outcome in the status line, then calls `then` if all went well.
    void save(const QString& path, const std::function<void()>& then);

    std::shared_ptr<const ExportRequest> all_;
    std::shared_ptr<const ExportRequest> selected_;
    QStringList sources_;
    QString folder_;
    ExportedFiles files_;
    Task previewing_;
    Task saving_{Task::Kind::Awaited};
    std::shared_ptr<QTemporaryDir> scratch_;

    QListWidget* formats_;
    QCheckBox* onlySelected_;
    QLabel* summary_;
    QTabBar* tabs_;
    QPlainTextEdit* text_;
    QLabel* status_;
    QPushButton* browse_;
    QPushButton* save_;
};

/// Opens the dialog, or says why the document's model will not do.
void offerExport(const Document& document, const TestSuite& suite, const std::set<std::string>& selected,
                 const QString& testsPath, QWidget* parent);

} // namespace pathfront::inline panels
