//! A `.pgbrf` file: a fragment of HTML, whose links are a player's choices.

use crate::import::text;

#[derive(Debug, Default, PartialEq)]
pub struct HtmlBriefing {
    pub text: String,
    pub links: Vec<BriefingLink>,
}

#[derive(Debug, PartialEq)]
pub struct BriefingLink {
    pub step: String,
    pub text: String,
    pub cost: u32,
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let name_end = tag.to_ascii_lowercase().find(name)? + name.len();
    let value = tag[name_end..].trim_start().strip_prefix('=')?.trim_start();
    match value.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next(),
        None => value.split_whitespace().next(),
    }
}

fn plain_text(html: &str) -> String {
    text::prose(&html_escape::decode_html_entities(html))
}

impl HtmlBriefing {
    pub fn parse(html: &str) -> Self {
        let mut pieces = html.split('<');
        let mut paragraphs = vec![pieces.next().unwrap_or_default().to_owned()];
        let mut links = Vec::<BriefingLink>::new();
        let mut in_link = false;
        for piece in pieces {
            let (tag, after) = piece.split_once('>').unwrap_or(("", piece));
            match tag.split([' ', '\t', '\r', '\n']).next().unwrap_or_default().to_ascii_lowercase().as_str() {
                "p" | "/p" | "br" | "br/" => paragraphs.push(String::new()),
                "/a" => in_link = false,
                "a" => {
                    let cost =
                        attribute(tag, "-prestige").and_then(|cost| cost.parse().ok()).unwrap_or(0u32).min(1_000_000);
                    let link = attribute(tag, "href").map(|step| BriefingLink {
                        step: step.into(),
                        text: String::new(),
                        cost,
                    });
                    in_link = link.is_some();
                    links.extend(link);
                }
                _ => {}
            }
            let open = if in_link { links.last_mut().map(|link| &mut link.text) } else { paragraphs.last_mut() };
            if let Some(text) = open {
                *text += after;
            }
        }
        for link in &mut links {
            link.text = text::name(&plain_text(&link.text));
        }
        let paragraphs: Vec<String> =
            paragraphs.iter().map(|html| plain_text(html)).filter(|text| !text.is_empty()).collect();
        Self { text: paragraphs.join("\n\n"), links }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paragraphs_are_text_and_links_are_choices() {
        let html = "<P>Well <b>done</b>\r\n &amp; more.</P><p><a href=\"East\">Go <b>east</b></a><br/>\
                    <A -prestige='1500' HREF=West>Go west</a></p>1 < 2";
        let link = |step: &str, text: &str, cost| BriefingLink { step: step.into(), text: text.into(), cost };
        let HtmlBriefing { text, links } = HtmlBriefing::parse(html);
        assert!(text.starts_with("Well done & more.\n\n1"), "{text}");
        assert_eq!(links, [link("East", "Go east", 0), link("West", "Go west", 1500)]);
    }

    #[test]
    fn every_kind_of_character_reference_is_decoded_once() {
        let HtmlBriefing { text, links } =
            HtmlBriefing::parse("It&#39;s D&uuml;ren &#x2014; &amp;lt;<a href=x>K&ouml;ln</a>");
        assert_eq!(text, "It's Düren — &lt;");
        assert_eq!(links[0].text, "Köln");
    }
}
