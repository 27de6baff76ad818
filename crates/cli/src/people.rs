//! `people` and `token`.

use skippy_protocol::{
    Result,
    app::{Member, NewToken, People, Profile, TokenInfo, TokenRequest, TokenRevocation},
};

use crate::{console, session::Session};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add a person
    Add {
        name: String,
        #[command(flatten)]
        choices: Choices,
    },
    /// Print each person's name, time zone and persona
    List,
    /// Change the owner, or whoever `--as` names
    #[command(arg_required_else_help = true)]
    Set {
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        choices: Choices,
    },
}

#[derive(clap::Args)]
pub struct Choices {
    /// Such as Europe/London. An empty one follows this machine
    #[arg(long)]
    zone: Option<String>,
    /// skippy, work, or one of the household's own
    #[arg(long)]
    persona: Option<String>,
    /// Two letters, such as fr. An empty one is not known
    #[arg(long)]
    language: Option<String>,
}

#[derive(clap::Args)]
pub struct Token {
    /// Whose it is. `owner` names the owner [default: the owner, or whoever `--as` names]
    name: Option<String>,
    /// What it is for, such as "Phone"
    #[arg(long)]
    label: Option<String>,
    /// Print each token's id, person, date and label
    #[arg(long, conflicts_with_all = ["name", "label", "revoke"])]
    list: bool,
    /// Stop a token from working, by the id that `--list` gives
    #[arg(long, value_name = "ID", conflicts_with_all = ["name", "label"])]
    revoke: Option<String>,
}

pub async fn run(session: &Session, command: Command) -> Result<()> {
    let (route, name, Choices { zone, persona, language }) = match command {
        Command::Add { name, choices } => ("/api/people", Some(name), choices),
        Command::Set { name, choices } => ("/api/me", name, choices),
        Command::List => {
            return session.get::<People>("/api/people").await?.members.iter().try_for_each(show);
        }
    };
    show(&session.post(route, &Profile { name, zone, persona, language }).await?)
}

fn show(member: &Member) -> Result<()> {
    let zone = member.zone_in_use.as_deref().unwrap_or("local time");
    console::print(format_args!("{}\t{zone}\t{}\n", member.handle(), member.persona))
}

pub async fn token(session: &Session, Token { name, label, list, revoke }: Token) -> Result<()> {
    if let Some(id) = revoke {
        return session.post("/api/token-revoke", &TokenRevocation { id }).await;
    }
    if list {
        let tokens: Vec<TokenInfo> = session.get("/api/tokens").await?;
        return tokens.iter().try_for_each(|TokenInfo { id, person, label, created_at }| {
            console::print(format_args!("{id}\t{person}\t{created_at}\t{label}\n"))
        });
    }
    let request = TokenRequest { person: name, label };
    let NewToken { token, .. } = session.post("/api/tokens", &request).await?;
    console::print(token + "\n")
}
