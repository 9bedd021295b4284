#pragma once

#include <QTextBrowser>

namespace pathfront::inline window {

/// One page of the manual at a time. QTextBrowser's own navigation knows no headings in Markdown, so this has its own.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    void visit(const QUrl& url);

    QUrl url() const { return visits_.value(current_).url; }

    /// Whether there is a visit this many steps ahead, or behind if negative.
    bool canStep(int steps) const { return current_ + steps >= 0 && current_ + steps < visits_.size(); }

    void step(int steps);

    /// Marks all matches, and selects the nearest in a direction: -1, 1, or 0 to stay on a match that still fits.
    /// Returns how many there are.
    int search(const QString& text, int direction);

Q_SIGNALS:
    void pageChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Visit {
        QUrl url;
        int top = 0; ///< how far it was scrolled
    };

    void follow(const QUrl& link);
    void load();
    void fitPictures();
    void scrollTo(int top);

    QList<Visit> visits_;
    int current_ = -1;
};

} // namespace pathfront::inline window
