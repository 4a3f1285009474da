//! Each provider's requests.

use crate::provider::Dialect;
use crate::{Address, Cause, Failure, Prompt, Provider};
use project::Author;
use serde_json::{Value, json};

/// Whom to ask. It has no `Debug` or `Serialize`, so that the key cannot slip into a log or a file.
#[derive(Clone, PartialEq)]
pub struct Connection {
    pub provider: Provider,
    pub address: Address,
    /// Empty for a server that needs none.
    pub key: String,
    pub model: String,
}

impl Connection {
    /// Whether it has all that a prompt needs.
    pub fn is_complete(&self) -> bool {
        !self.model.is_empty() && (!self.key.is_empty() || self.provider == Provider::Compatible)
    }
}

/// A POST if it has a body, else a GET.
#[derive(Clone)]
pub struct Request {
    pub url: String,
    /// Only those that the provider needs, since any other can fail the browser's preflight.
    pub headers: Vec<(&'static str, String)>,
    pub body: Option<String>,
}

impl Connection {
    pub(crate) fn author(&self) -> Author {
        Author { provider: self.provider.name().to_owned(), model: self.model.clone() }
    }

    pub(crate) fn models_request(&self) -> Result<Request, Failure> {
        let query = match self.provider.profile().dialect {
            Dialect::OpenAi => "",
            Dialect::Anthropic => "?limit=1000",
            Dialect::Gemini => "?pageSize=1000",
        };
        self.request(self.address.join(&["models"]) + query, None)
    }

    /// Without `structured`, only the prompt's words ask for JSON. No temperature is set, as many models refuse one.
    pub(crate) fn chat_request(&self, prompt: Prompt, structured: bool) -> Result<Request, Failure> {
        let (profile, model) = (self.provider.profile(), &self.model);
        let (instructions, data, schema) = (prompt.instructions(), prompt.data(), prompt.schema());
        let (url, mut body, (field, format)) = match profile.dialect {
            Dialect::OpenAi => {
                let messages =
                    json!([{ "role": "system", "content": instructions }, { "role": "user", "content": data }]);
                let schema = json!({ "name": "interpretations", "strict": true, "schema": schema });
                (
                    self.address.join(&["chat", "completions"]),
                    json!({ "model": model, "messages": messages }),
                    ("response_format", json!({ "type": "json_schema", "json_schema": schema })),
                )
            }
            Dialect::Anthropic => (
                self.address.join(&["messages"]),
                json!({ "model": model, "system": instructions, "messages": [{ "role": "user", "content": data }] }),
                ("output_config", json!({ "format": { "type": "json_schema", "schema": schema } })),
            ),
            Dialect::Gemini => (
                self.address.join(&["models", &format!("{}:generateContent", model.trim_start_matches("models/"))]),
                json!({
                    "systemInstruction": { "parts": [{ "text": instructions }] },
                    "contents": [{ "role": "user", "parts": [{ "text": data }] }],
                }),
                ("generationConfig", json!({ "responseMimeType": "application/json", "responseJsonSchema": schema })),
            ),
        };
        if structured {
            body[field] = format;
        }
        if let Some((field, tokens)) = profile.cap {
            body[field] = json!(tokens);
        }
        match self.provider {
            // Reasoning is spent from the cap.
            Provider::Groq if model.contains("gpt-oss") => body["reasoning_effort"] = json!("low"),
            Provider::OpenRouter if structured => body["provider"] = json!({ "require_parameters": true }),
            _ => {}
        }
        self.request(url, Some(body))
    }

    fn request(&self, url: String, body: Option<Value>) -> Result<Request, Failure> {
        let key = self.key.clone();
        if !key.chars().all(|c| c.is_ascii_graphic()) {
            return Err(Cause::MistypedKey.into());
        }
        let mut headers = match self.provider.profile().dialect {
            Dialect::OpenAi if key.is_empty() => Vec::new(),
            Dialect::OpenAi => vec![("authorization", format!("Bearer {key}"))],
            Dialect::Anthropic => vec![
                ("x-api-key", key),
                ("anthropic-version", "2023-06-01".to_owned()),
                ("anthropic-dangerous-direct-browser-access", "true".to_owned()),
            ],
            Dialect::Gemini => vec![("x-goog-api-key", key)],
        };
        headers.extend(body.is_some().then(|| ("content-type", "application/json".to_owned())));
        Ok(Request { url, headers, body: body.map(|body| body.to_string()) })
    }
}
