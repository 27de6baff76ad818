/** The Slack app that Skippy needs. With Socket Mode, Slack needs no address to reach him at. */
export const MANIFEST = {
  display_information: { name: 'Skippy', description: 'The household’s assistant' },
  features: {
    app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    bot_user: { display_name: 'Skippy' },
  },
  oauth_config: {
    scopes: {
      bot: [
        'app_mentions:read',
        'chat:write',
        'channels:history',
        'groups:history',
        'im:history',
        'mpim:history',
        'channels:read',
        'groups:read',
        'im:read',
        'mpim:read',
        'im:write',
        'users:read',
        'files:read',
        'files:write',
      ],
    },
  },
  settings: {
    socket_mode_enabled: true,
    event_subscriptions: {
      bot_events: [
        'app_mention',
        'message.channels',
        'message.groups',
        'message.im',
        'message.mpim',
        'member_joined_channel',
      ],
    },
  },
};
