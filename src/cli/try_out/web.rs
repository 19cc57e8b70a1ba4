//! The web app of `try`: the page that shows the player's mail, and its routes and forms.

use super::player::{Decision, LocalPlayer, ReceivedMail};
use super::reply::{Button, ReplyBox, text_of};
use super::setup::{GameSetup, Trial};
use super::taps::{Menu, Tap, TapMap};
use crate::cli::local_server::{Form, Request, Response};
use crate::engine::Bot;
use crate::games::REGISTRY;
use crate::referee::OpenOrders;
use anyhow::{Context, Result};
use askama::Template;

const STALE: &str = "That page was out of date, so nothing was sent.";
const UNANSWERED: &str = "Your reply was sent, but the referee has not answered it.";

pub(super) struct WebApp {
    player: LocalPlayer,
    /// The opponent in any new game.
    bot: Bot,
    /// What the next page must say of the last reply.
    notice: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "try/page.html", whitespace = "minimize")]
struct MailPage<'a> {
    player: &'a LocalPlayer,
    token: &'a str,
    notice: Option<&'static str>,
    shown: usize,
    mail: &'a ReceivedMail,
    footing: Footing,
    other_games: Vec<Trial>,
}

/// What a page offers under its mail.
enum Footing {
    /// The reply box, with the orders that stand.
    Reply(OpenOrders),
    /// Another mail is unread, or is the one to answer.
    GoTo(usize),
    End(Option<String>),
}

impl WebApp {
    pub fn new(player: LocalPlayer, bot: Bot) -> Self {
        Self { player, bot, notice: None }
    }

    pub fn answer(&mut self, request: Request<'_>) -> Result<Option<Response>> {
        let parts: Vec<&str> = request.path.split('/').skip(1).collect();
        let response = match (&request.form, &parts[..]) {
            (None, [""]) => self.page(self.player.current_mail()?, request.token)?,
            (None, ["page.js"]) => Response::script(include_str!("../../../templates/try/page.js")),
            (None, ["taps.js"]) => Response::script(include_str!("../../../templates/try/taps.js")),
            (None, ["map.js"]) => Response::script(include_str!("../../../templates/try/map.js")),
            (None, ["mail", number, part @ ..]) => return self.mail(number, part, request.token),

            (Some(form), ["send"]) => self.send_reply(form)?,
            (Some(form), ["choices"]) => self.choices(form)?,
            (Some(form), ["map"]) => self.map(form)?,
            (Some(form), ["new"]) => self.start_game(form)?,
            (Some(form), ["resume"]) => self.resume_game(form)?,
            _ => return Ok(None),
        };
        Ok(Some(response))
    }

    fn mail(&mut self, number: &str, part: &[&str], token: &str) -> Result<Option<Response>> {
        let number = number.parse().unwrap_or(usize::MAX);
        let Some(ReceivedMail { opened, .. }) = self.player.mails.get(number) else {
            return Ok(None);
        };

        Ok(match part {
            [] => Some(self.page(number, token)?),
            ["html"] => Some(Response::html(opened.html.as_str())),
            ["text"] => Some(Response::text(opened.text.as_str())),
            ["story"] => opened.attachments.first().map(|(_, file)| Response::html(file.clone())),
            _ => None,
        })
    }

    fn page(&mut self, shown: usize, token: &str) -> Result<Response> {
        self.player.mails.get_mut(shown).context("no mail has come")?.is_read = true;
        let player = &self.player;

        let decision = player.decisions()?.into_iter().find(|decision| decision.mail == shown);
        let footing = match (decision, player.current_mail()?) {
            (Some(decision), _) if player.first_unread().is_none() => {
                Footing::Reply(decision.orders)
            }
            (_, current) if current != shown => Footing::GoTo(current),
            _ => Footing::End(player.verdict()?),
        };

        let mut other_games = Trial::unfinished(&player.sandbox)?;
        other_games.retain(|other| other.name != player.trial.name);

        let (mail, notice) = (&player.mails[shown], self.notice.take());
        let page = MailPage { player, token, notice, shown, mail, footing, other_games };
        Ok(Response::html(page.to_string()))
    }

    /// The decision that a form was made for, unless the game has moved on since.
    fn decision(&self, form: &Form) -> Result<Option<Decision>> {
        let mail: usize = field(form, "mail").parse().context("the form names no mail")?;
        let mut decisions = self.player.decisions()?.into_iter();
        let is_this_game = field(form, "game") == self.player.trial.name;
        Ok(decisions.find(|decision| is_this_game && decision.mail == mail))
    }

    fn send_reply(&mut self, form: &Form) -> Result<Response> {
        let Some(Decision { mail, orders }) = self.decision(form)? else {
            self.notice = Some(STALE);
            return Ok(Response::see("/"));
        };

        let button = if form.get("preview").is_some() { Button::Preview } else { Button::Send };
        let known = self.player.mails.len();
        self.player.send(mail, &ReplyBox::read(&orders, field(form, "typed")).mail(button))?;

        self.notice = (self.player.mails.len() == known).then_some(UNANSWERED);
        Ok(Response::see(&format!("/mail/{}", self.player.current_mail()?)))
    }

    fn choices(&self, form: &Form) -> Result<Response> {
        let decision = self.decision(form)?.context("this page is out of date; reload it")?;
        let tap = Tap {
            unit: form.get("unit"),
            strike: field(form, "strike").lines().collect(),
            give: form.get("give"),
        };

        let mut reply = ReplyBox::read(&decision.orders, field(form, "typed"));
        if form.get("suggest").is_some() {
            reply.entry = self.player.suggest(&decision, reply.entry.orders())?;
        }
        Response::json(&Menu::after(reply, &tap)?)
    }

    fn map(&self, form: &Form) -> Result<Response> {
        let decision = self.decision(form)?.context("this page is out of date; reload it")?;
        let reply = ReplyBox::read(&decision.orders, field(form, "typed"));
        Response::json(&TapMap::of(&reply, self.player.sandbox.store())?)
    }

    fn start_game(&mut self, form: &Form) -> Result<Response> {
        let scenario = REGISTRY.scenario(REGISTRY.built_in(field(form, "scenario"))?)?;
        let setup = GameSetup { scenario, seat: None, bot: self.bot, seed: None };
        self.player.switch_to(setup.start(&self.player.sandbox)?)?;
        Ok(Response::see("/"))
    }

    fn resume_game(&mut self, form: &Form) -> Result<Response> {
        let mut trials = Trial::unfinished(&self.player.sandbox)?.into_iter();
        let trial = trials.find(|trial| trial.name == field(form, "game"));
        self.player.switch_to(trial.context("there is no such game to go on with")?)?;
        Ok(Response::see("/"))
    }
}

fn field<'a>(form: &'a Form, name: &str) -> &'a str {
    form.get(name).unwrap_or_default()
}

impl MailPage<'_> {
    /// A subject without the names of the game and the player, which are the same in all of them.
    fn topic<'m>(&self, mail: &'m ReceivedMail) -> &'m str {
        let subject = mail.opened.subject.as_str();
        let topic = subject.rsplit_once(" - ").map_or(subject, |(topic, _)| topic);
        topic.strip_prefix(&format!("[{}] ", self.player.trial.name)).unwrap_or(topic)
    }
}
