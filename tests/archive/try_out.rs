//! `try`, as a browser without JavaScript uses it, and as other sites may not.

use crate::http::request;
use crate::trial::Trial;

impl Trial {
    fn get(&self, path: &str) -> String {
        let (status, body) = request(self.port, &format!("GET {path}"), &[], "");
        assert_eq!(status, 200, "{body}");
        body
    }

    fn token(&self) -> String {
        self.get("/").split_once(r#"name="token" value=""#).unwrap().1[..32].to_owned()
    }

    fn post(&self, headers: &[&str], form: &str) -> u16 {
        request(self.port, "POST /send", headers, form).0
    }

    /// Answers the latest mail, and gives the text of the latest after that.
    fn send(&self, button: &str, typed: &str) -> String {
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("token", &self.token())
            .append_pair("mail", &(self.mails() - 1).to_string())
            .extend_pairs([("typed", typed), (button, "")])
            .finish();
        assert_eq!(self.post(&[&format!("Origin: http://127.0.0.1:{}", self.port)], &form), 303);
        self.get(&format!("/mail/{}/text", self.mails() - 1))
    }

    fn mails(&self) -> usize {
        let page = self.get("/");
        page.split_once(r#"<nav class="inbox">"#).unwrap().1.matches("<a ").count()
    }
}

#[test]
fn send_plays_the_turn_without_waiting_for_the_grace() {
    let trial = Trial::start("throw-rug");
    trial.send("send", "");
    let report = trial.send("send", "3 forward");
    assert!(report.contains("Turn 1 · for"), "{report}");
}

#[test]
fn a_preview_a_mistake_or_a_question_holds_the_turn() {
    let trial = Trial::start("throw-rug");
    trial.send("send", "");
    for (button, typed) in [("preview", "3 forward"), ("send", "9 forward"), ("send", "help")] {
        let answer = trial.send(button, typed);
        assert!(!answer.contains("Turn 1 · for"), "{answer}");
    }
    assert_eq!(trial.mails(), 5);
    assert!(trial.send("send", "").contains("Turn 1 · for"));
}

#[test]
fn only_the_page_itself_can_post() {
    let trial = Trial::start("throw-rug");
    let form = format!("token={}&mail=0&typed=ready", trial.token());
    assert_eq!(trial.post(&[], "mail=0&typed=ready"), 403);
    assert_eq!(trial.post(&[], "token=&mail=0&typed=ready"), 403);
    for header in ["Origin: http://example.org", "Origin: null", "Host: example.org"] {
        assert_eq!(trial.post(&[header], &form), 403, "{header}");
    }
    assert_eq!(request(trial.port, "GET /", &["Host: example.org"], "").0, 403);
    assert_eq!(trial.mails(), 1);
}

#[test]
fn a_bad_address_or_form_gets_an_error_and_the_game_goes_on() {
    let trial = Trial::start("throw-rug");
    for path in ["/mail/7", "/mail/-1/html", "/mail/0/story", "/../fieldpost.db"] {
        assert_eq!(request(trial.port, &format!("GET {path}"), &[], "").0, 404, "{path}");
    }
    assert_eq!(trial.post(&[], &format!("token={}&mail=7", trial.token())), 400);
    assert!(trial.send("send", "").starts_with("FIELDPOST"));
}
