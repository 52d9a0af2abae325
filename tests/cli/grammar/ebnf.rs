//! Draws sentences from a grammar file.

use std::{collections::HashMap, iter::Peekable, vec::IntoIter};

use proptest::{
    prelude::Rng,
    test_runner::{RngAlgorithm, TestRng},
};

enum Term {
    Text(String),
    Digit,
    Rule(String),
    Sequence(Vec<Term>),
    Choice(Vec<Term>),
    Repeat { term: Box<Term>, least: u32, most: u32 },
}

pub struct Grammar(HashMap<String, Term>);

type Tokens<'a> = Peekable<IntoIter<&'a str>>;

impl Grammar {
    pub fn read(text: &str) -> Self {
        let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
        let joined = lines.join("\n").replace("\n ", " ");
        let rules = joined.lines().filter_map(|line| line.split_once("::="));
        let rule = |(name, body): (&str, &str)| (name.trim().to_owned(), choice(&mut tokens(body)));
        Self(rules.map(rule).collect())
    }

    pub fn sentences(&self, start: &str, count: usize) -> Vec<String> {
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let sentence = |_| {
            let mut text = String::new();
            self.draw(&self.0[start], &mut random, &mut text);
            text
        };
        (0..count).map(sentence).collect()
    }

    fn draw(&self, term: &Term, random: &mut TestRng, text: &mut String) {
        // The longer the sentence, the less it repeats, so that it ends.
        let goes_on =
            |random: &mut TestRng, text: &str| random.next_u32() % 100 > 60 + text.len() as u32;
        match term {
            Term::Text(piece) => text.push_str(piece),
            Term::Digit => text.push(char::from(b'0' + (random.next_u32() % 10) as u8)),
            Term::Rule(name) => self.draw(&self.0[name], random, text),
            Term::Sequence(terms) => terms.iter().for_each(|term| self.draw(term, random, text)),
            Term::Choice(terms) => {
                self.draw(&terms[random.next_u32() as usize % terms.len()], random, text)
            }
            Term::Repeat { term, least, most } => {
                let mut count = 0;
                while count < *least || count < *most && goes_on(random, text) {
                    self.draw(term, random, text);
                    count += 1;
                }
            }
        }
    }
}

fn tokens(body: &str) -> Tokens<'_> {
    let (mut tokens, mut rest) = (Vec::new(), body.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => rest[1..].find('"').unwrap() + 2,
            '[' => rest.find(']').unwrap() + 1,
            'a'..='z' => rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len()),
            _ => 1,
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens.into_iter().peekable()
}

fn choice(tokens: &mut Tokens<'_>) -> Term {
    let mut choices = vec![sequence(tokens)];
    while tokens.next() == Some("|") {
        choices.push(sequence(tokens));
    }
    Term::Choice(choices)
}

fn sequence(tokens: &mut Tokens<'_>) -> Term {
    let mut terms = Vec::new();
    while let Some(token) = tokens.next_if(|&token| token != "|" && token != ")") {
        let mut repeat =
            |least, most| Term::Repeat { term: Box::new(terms.pop().unwrap()), least, most };
        let term = match token {
            "*" => repeat(0, 3),
            "+" => repeat(1, 3),
            "?" => repeat(0, 1),
            "(" => choice(tokens),
            "[0-9]" => Term::Digit,
            _ if token.starts_with('"') => Term::Text(token[1..token.len() - 1].to_owned()),
            _ => Term::Rule(token.to_owned()),
        };
        terms.push(term);
    }
    Term::Sequence(terms)
}
