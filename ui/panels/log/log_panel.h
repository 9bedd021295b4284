#pragma once

#include "ui/document/highlight.h"
#include "ui/document/selection.h"
#include "ui/panels/log/log_session.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QSpinBox;
class QStackedLayout;
class QTabWidget;

namespace pathfront::inline panels {

/// Judges a log of the real system against the model.
class LogPanel : public QWidget {
    Q_OBJECT

public:
    LogPanel(const Document& document, Selection& selection, Highlight& highlight);
    ~LogPanel() override;

    QAction* openAction() const { return open_; }

    void open(const QString& path);

    /// Returns at once, and later calls `otherwise` if the file is no log.
    void openIfLog(const QString& path, const std::function<void()>& otherwise);

    const LogSession& session() const { return session_; }

Q_SIGNALS:
    /// The panel should come forward.
    void opened();

private:
    QWidget* buildResult(Selection& selection, Highlight& highlight);
    void chooseFile();
    void saveJunit();
    void refresh();
    void showVerdict();
    void showTabs();

    const Document& document_;
    LogSession session_;
    Task looking_;
    QAction* open_;
    QAction* again_;
    QAction* saveJunit_;
    QLabel* name_;
    QSpinBox* tolerance_;
    QProgressBar* progress_;
    QLabel* sign_;
    QLabel* verdict_;
    QLabel* details_;
    QLabel* summary_;
    QTabWidget* tabs_;
    QStackedLayout* pages_;
};

} // namespace pathfront::inline panels
