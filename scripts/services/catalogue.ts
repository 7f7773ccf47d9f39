/** Where a program comes from when it is not on PATH. conda-forge is tried first. */
export interface Origins {
  /** Packages for one conda-forge environment, and the program's path in it if that is not `bin/NAME`. */
  conda?: { packages: string[]; path?: string };
  /** Debian packages, and a glob for the program among their files. */
  debian?: { packages: string[]; path: string };
}

const mariadbServer = ['mariadb-server', 'mariadb-client'];

const firefoxWithSound = ['firefox-esr', 'pulseaudio'];

const postgresTool = (name: string): Origins => ({
  conda: { packages: ['postgresql'] },
  debian: { packages: ['postgresql'], path: `usr/lib/postgresql/*/bin/${name}` },
});

// Debian has no MySQL; its MariaDB packages supply these programs under MySQL's names.
const mysqlTool = (debianPath: string): Origins => ({
  conda: { packages: ['mysql-server=8.4', 'mysql-client=8.4'] },
  debian: { packages: mariadbServer, path: debianPath },
});

// `bin/` holds wrappers that insist on the packaged data folder or on being root.
const rabbitmqTool = (name: string): Origins => ({
  conda: { packages: ['rabbitmq-server=4'], path: `lib/rabbitmq/sbin/${name}` },
  debian: { packages: ['rabbitmq-server'], path: `usr/lib/rabbitmq/lib/*/sbin/${name}` },
});

export const catalogue = {
  mysqld: mysqlTool('usr/sbin/mariadbd'),
  mysql: mysqlTool('usr/bin/mariadb'),
  mysqldump: mysqlTool('usr/bin/mariadb-dump'),
  mariadbd: { debian: { packages: mariadbServer, path: 'usr/sbin/mariadbd' } },
  'mariadb-install-db': { debian: { packages: mariadbServer, path: 'usr/bin/mariadb-install-db' } },
  postgres: postgresTool('postgres'),
  initdb: postgresTool('initdb'),
  'redis-server': {
    conda: { packages: ['redis-server'] },
    debian: { packages: ['redis-server'], path: 'usr/bin/redis-server' },
  },
  'rabbitmq-server': rabbitmqTool('rabbitmq-server'),
  rabbitmqctl: rabbitmqTool('rabbitmqctl'),
  epmd: {
    conda: { packages: ['rabbitmq-server=4'] },
    debian: { packages: ['rabbitmq-server'], path: 'usr/lib/erlang/erts-*/bin/epmd' },
  },
  nginx: { debian: { packages: ['nginx'], path: 'usr/sbin/nginx' } },
  prometheus: { debian: { packages: ['prometheus'], path: 'usr/bin/prometheus' } },
  promtool: { debian: { packages: ['prometheus'], path: 'usr/bin/promtool' } },
  chromium: {
    debian: {
      packages: ['chromium', 'fonts-dejavu-core', 'fonts-wqy-microhei'],
      path: 'usr/lib/chromium/chromium',
    },
  },
  'node-20': {
    conda: { packages: ['nodejs=20'], path: 'bin/node' },
    debian: { packages: ['nodejs'], path: 'usr/bin/node' },
  },
  // Running a source file takes a JDK.
  java: { conda: { packages: ['openjdk=25'] } },
  'llama-server': { conda: { packages: ['llama.cpp'] } },
  'firefox-esr': { debian: { packages: firefoxWithSound, path: 'usr/lib/firefox-esr/firefox-esr' } },
  pulseaudio: { debian: { packages: firefoxWithSound, path: 'usr/bin/pulseaudio' } },
  parec: { debian: { packages: firefoxWithSound, path: 'usr/bin/parec' } },
  python3: { conda: { packages: ['python=3.15'] } },
  curl: { conda: { packages: ['curl'] }, debian: { packages: ['curl'], path: 'usr/bin/curl' } },
  jq: { conda: { packages: ['jq'] }, debian: { packages: ['jq'], path: 'usr/bin/jq' } },
  'gson.jar': { debian: { packages: ['libgoogle-gson-java'], path: 'usr/share/java/gson.jar' } },
  openssl: { conda: { packages: ['openssl'] }, debian: { packages: ['openssl'], path: 'usr/bin/openssl' } },
  'docker-compose': {
    conda: { packages: ['docker-compose'] },
    debian: { packages: ['docker-compose'], path: 'usr/bin/docker-compose' },
  },
  'librdkafka.so.1': {
    conda: { packages: ['librdkafka'], path: 'lib/librdkafka.so.1' },
    debian: { packages: ['librdkafka1'], path: 'usr/lib/*/librdkafka.so.1' },
  },
} satisfies Record<string, Origins>;

export type ProgramName = keyof typeof catalogue;
