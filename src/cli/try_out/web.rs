//! The web app of `try`: the page that shows the player's mail, and its routes and forms.

use super::guard::{FormData, RequestGuard};
use super::player::{GameSetup, LocalPlayer, ReceivedMail};
use crate::games::REGISTRY;
use crate::post::Kind;
use anyhow::{Context, Result};
use askama::Template;
use std::io::Cursor;
use tiny_http::{Header, Method, Request};

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";
/// The Content-Security-Policy: nothing loads from other sites, and none may frame the page.
const POLICY: &str = "default-src 'self'; img-src data:; style-src 'unsafe-inline'; \
                      form-action 'self'; frame-ancestors 'self'";

pub(super) struct WebApp {
    player: LocalPlayer,
    guard: RequestGuard,
}

#[derive(Template)]
#[template(path = "try/page.html", whitespace = "minimize")]
struct MailPage<'a> {
    player: &'a LocalPlayer,
    token: &'a str,
    shown: usize,
    mail: &'a ReceivedMail,
    /// The mails that wait for an answer.
    to_answer: Vec<usize>,
    verdict: Option<String>,
}

impl WebApp {
    pub fn new(player: LocalPlayer, port: u16) -> Self {
        Self { player, guard: RequestGuard::new(port) }
    }

    pub fn answer(&mut self, request: &mut Request) -> Response {
        let is_post = *request.method() == Method::Post;
        let form = self
            .guard
            .check_host(request)
            .and_then(|()| is_post.then(|| self.guard.form(request)).transpose());

        let (path, _) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let answer = match form {
            Err(refusal) => return failure(403, &refusal.to_string()),
            Ok(Some(form)) => self.post(path, &form),
            Ok(None) => self.get(path),
        };

        match answer {
            Ok(Some(response)) => response,
            Ok(None) => failure(404, "there is no such page"),
            Err(error) => failure(400, &format!("{error:#}")),
        }
    }

    fn get(&mut self, path: &str) -> Result<Option<Response>> {
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        let (number, part) = match parts[..] {
            [""] => return self.page(self.newest()).map(Some),
            ["try.js"] => {
                let script = include_str!("../../../templates/try/page.js");
                return Ok(Some(response("text/javascript; charset=utf-8", script)));
            }
            ["mail", number] => (number, None),
            ["mail", number, part] => (number, Some(part)),
            _ => return Ok(None),
        };

        let Some(number) =
            number.parse::<usize>().ok().filter(|number| *number < self.player.mails.len())
        else {
            return Ok(None);
        };

        let mail = &self.player.mails[number].opened;
        Ok(match part {
            None => Some(self.page(number)?),
            Some("html") => Some(response(HTML, mail.html.as_str())),
            Some("text") => Some(response(TEXT, mail.text.as_str())),
            Some("story") => mail.attachments.first().map(|(_, file)| response(HTML, file.clone())),
            Some(_) => None,
        })
    }

    fn post(&mut self, path: &str, form: &FormData) -> Result<Option<Response>> {
        let shown = match path {
            "/send" => self.send_reply(form)?,
            "/new" => self.start_game(form)?,
            _ => return Ok(None),
        };

        let redirect = with_header(response(TEXT, ""), "Location", &format!("/mail/{shown}"));
        Ok(Some(redirect.with_status_code(303)))
    }

    /// Sends the form's reply, and returns the number of the mail to show next.
    fn send_reply(&mut self, form: &FormData) -> Result<usize> {
        let typed = match (form.contains_key("preview"), field(form, "typed")) {
            (true, typed) => format!("preview\n{typed}"),
            (false, "") => "ready".to_owned(),
            (false, typed) => typed.to_owned(),
        };
        let answered = field(form, "mail").parse().context("the form names no mail")?;

        let known = self.player.mails.len();
        self.player.send(answered, &typed)?;

        let mut fresh = known..self.player.mails.len();
        Ok(fresh.find(|number| !self.player.mails[*number].is_read).unwrap_or(answered))
    }

    /// Starts the form's scenario, and returns the number of its first mail.
    fn start_game(&mut self, form: &FormData) -> Result<usize> {
        let scenario = REGISTRY.scenario(REGISTRY.built_in(field(form, "scenario"))?)?;
        self.player.start_new_game(&GameSetup::new(scenario, None, None)?)?;
        self.guard.renew();
        Ok(0)
    }

    fn newest(&self) -> usize {
        self.player.first_unread().unwrap_or(self.player.mails.len().saturating_sub(1))
    }

    fn page(&mut self, shown: usize) -> Result<Response> {
        self.player.mails.get_mut(shown).context("no mail has come")?.is_read = true;

        let page = MailPage {
            player: &self.player,
            token: &self.guard.token,
            shown,
            mail: &self.player.mails[shown],
            to_answer: self.player.to_answer()?,
            verdict: self.player.verdict()?,
        };
        Ok(response(HTML, page.to_string()))
    }
}

impl MailPage<'_> {
    /// Where to go from a mail that needs no answer: to the next unread, or to one that does.
    fn next_mail(&self) -> Option<usize> {
        let mails = &self.player.mails;
        let is_current = |number: &usize| {
            *number <= self.shown && mails[*number].opened.game == self.mail.opened.game
        };

        let unread = (self.shown..mails.len()).find(|number| !mails[*number].is_read);
        let elsewhere = self.to_answer.first().filter(|_| !self.to_answer.iter().any(is_current));
        unread.or(elsewhere.copied())
    }
}

fn field<'a>(form: &'a FormData, name: &str) -> &'a str {
    form.get(name).map_or("", |value| value.trim())
}

/// A subject without the player's name, which is the same in all of them.
fn topic(mail: &ReceivedMail) -> &str {
    let subject = mail.opened.subject.as_str();
    subject.rsplit_once(" - ").map_or(subject, |(topic, _)| topic)
}

fn response(kind: &str, body: impl Into<Vec<u8>>) -> Response {
    let headers = [
        ("Content-Type", kind),
        ("Content-Security-Policy", POLICY),
        ("X-Content-Type-Options", "nosniff"),
        ("Cache-Control", "no-store"),
    ];
    let response = Response::from_data(body);
    headers.iter().fold(response, |response, (name, value)| with_header(response, name, value))
}

fn with_header(response: Response, name: &str, value: &str) -> Response {
    response.with_header(Header::from_bytes(name, value).expect("our headers are ASCII"))
}

fn failure(status: u16, why: &str) -> Response {
    response(TEXT, format!("Fieldpost: {why}\n")).with_status_code(status)
}
