#pragma once

#include "ui/editor/text/source_editor.h"

namespace pathfront::inline editor {

/// Adds line numbers, and shows problems: underlined, in the margin and as tooltips.
class MarkedEditor : public SourceEditor {
    Q_OBJECT

public:
    explicit MarkedEditor(Document& source);

Q_SIGNALS:
    /// A click with Ctrl held has put the cursor on a name.
    void definitionWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Underline {
        QRect area;
        int line;
        const Diagnostic* problem;
    };

    std::vector<Underline> underlines() const;
    void placeGutter();
    void paintGutter();

    QWidget* gutter_;
};

} // namespace pathfront::inline editor
